package cnsc.internal.gui;

import cnsc.Classifier;
import cnsc.Model;
import cnsc.internal.form.Widgets;
import cnsc.internal.picture.AtomPictures;
import cnsc.internal.weka.CodedData;
import cnsc.internal.weka.FilterJob;
import java.awt.BorderLayout;
import java.util.Optional;
import java.util.function.Supplier;
import javax.swing.JPanel;
import javax.swing.JTextArea;
import weka.core.Instances;

/**
 * Something trained, ready to be shown. It is made away from Swing's thread.
 *
 * @param model absent for a classifier
 * @param coded the rows with their codes; absent also if the data does not suit the model
 * @param pages makes the pages, on Swing's thread
 */
record Result(Optional<Model> model, Optional<CodedData> coded, Supplier<Pages> pages) {
  static Result of(CodedData coded) {
    return new Result(
        Optional.of(coded.model()), Optional.of(coded), () -> new Viewer(coded).pages);
  }

  /** If the data does not suit, the pages that need no rows are shown, with the reason. */
  static Result of(Trained trained, FilterJob job, Instances data) throws Exception {
    if (trained instanceof Trained.Atoms atoms) {
      Model model = atoms.model();
      try {
        return of(CodedData.of(model, job, trained.input(data)));
      } catch (IllegalArgumentException e) {
        return new Result(Optional.of(model), Optional.empty(), () -> withoutRows(pages(model), e));
      }
    }
    Trained.Predictor predictor = (Trained.Predictor) trained;
    Classifier classifier = predictor.classifier();
    Supplier<Pages> pages;
    try {
      Reasons.Subject subject = Reasons.Subject.of(predictor, data);
      pages = () -> withReasons(pages(classifier), subject);
    } catch (IllegalArgumentException e) {
      pages = () -> withoutRows(pages(classifier), e);
    }
    return new Result(Optional.empty(), Optional.empty(), pages);
  }

  private static Pages pages(Model model) {
    Pages pages = new Pages();
    pages.addLazily("Atoms", () -> AtomPictures.of(model, AtomPictures.guessShape(model)));
    pages.add("Summary", Pages.text(Viewer.summary(model)));
    return pages;
  }

  private static Pages pages(Classifier classifier) {
    Pages pages = new Pages();
    pages.add("Classifier", Pages.text(classifier.toString()));
    return pages;
  }

  private static Pages withReasons(Pages pages, Reasons.Subject subject) {
    PicturePane picture = new PicturePane("");
    Reasons reasons = new Reasons(picture);
    reasons.show(subject);
    JPanel page = Widgets.beside(picture.scroller, BorderLayout.NORTH, reasons.controls);
    page.add(reasons.footer, BorderLayout.SOUTH);
    pages.add("Reasons", page, picture);
    return pages;
  }

  private static Pages withoutRows(Pages pages, Exception reason) {
    JTextArea note = Widgets.paragraph(2);
    note.setText("The rows in Preprocess are not shown. " + reason.getMessage());
    pages.panel.add(note, BorderLayout.NORTH);
    return pages;
  }
}
