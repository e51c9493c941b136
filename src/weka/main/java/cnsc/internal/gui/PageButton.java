package cnsc.internal.gui;

import cnsc.internal.form.Widgets;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Supplier;
import javax.swing.JButton;
import javax.swing.JCheckBox;
import javax.swing.JPanel;

/** The button that saves a result as a web page, with the choice of naming the rows on it. */
final class PageButton {
  private final JButton button =
      Widgets.button("Save HTML...", "Save this result as one web page", this::save);
  private final JCheckBox names = new JCheckBox("with row names");
  final JPanel panel = Widgets.line(button, names);
  private final Background saving = new Background(panel, this::refresh);
  private final Supplier<Optional<Page>> shown;

  /** Writes a page, away from Swing's thread. */
  interface Page {
    void save(boolean showsNames, Path file) throws IOException;
  }

  /** {@code shown} gives the page of the result on the screen, if there is one. */
  PageButton(Supplier<Optional<Page>> shown) {
    this.shown = shown;
    names.setToolTipText(
        "Put the rows' ids on the page. Without it they are numbered, except in a refit.");
  }

  void refresh() {
    button.setEnabled(!saving.isBusy() && shown.get().isPresent());
  }

  private void save() {
    Page page = shown.get().orElseThrow();
    boolean showsNames = names.isSelected();
    Dialogs.save(
        panel,
        "Web pages",
        "html",
        file ->
            saving.run(
                "Save a web page",
                () -> {
                  page.save(showsNames, file);
                  return file;
                },
                saved -> {}));
  }
}
