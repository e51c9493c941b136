package cnsc.internal.gui;

import cnsc.internal.picture.Charts;
import java.util.function.Supplier;
import javax.swing.BorderFactory;
import javax.swing.JComponent;
import javax.swing.JLabel;
import org.jspecify.annotations.Nullable;

/** A line that appears over a result once what it was computed from has changed. */
final class OldMark {
  private final JLabel line;
  private final Supplier<Object> inputs;
  private @Nullable Object ofResult;

  /** {@code inputs} gives a value that stays equal for as long as a result holds. */
  OldMark(String text, Supplier<Object> inputs) {
    this.inputs = inputs;
    line = new JLabel(text);
    line.setForeground(Charts.ACCENT);
    line.setBorder(BorderFactory.createEmptyBorder(2, 6, 2, 6));
    line.setVisible(false);
  }

  JComponent component() {
    return line;
  }

  /** Takes the present inputs as those of the result. */
  void renew() {
    ofResult = inputs.get();
    refresh();
  }

  void refresh() {
    line.setVisible(ofResult != null && !ofResult.equals(inputs.get()));
  }
}
