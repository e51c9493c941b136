package cnsc.internal.gui;

import cnsc.Classifier;
import cnsc.Options;
import cnsc.internal.weka.Training;
import cnsc.spi.guess.IdRule;
import java.awt.BorderLayout;
import java.util.List;
import java.util.function.Supplier;
import weka.core.Instances;

/** Trains the classifier, and shows the reasons for one row's prediction. */
final class PredictionView extends TaskPage {
  private static final Words WORDS =
      new Words(
          "Train",
          "Train CNSCClassifier, with its defaults, on all rows",
          "Press Train to learn the class, and to see the reasons for each row's prediction.",
          "This classifier is out of date: the data or the class has changed. Press Train.");

  private final Reasons reasons = new Reasons(picture);
  private final AttributeChooser attributes;
  private final Background background;

  PredictionView(AttributeChooser attributes, Background background, Supplier<Object> inputs) {
    super(WORDS, inputs);
    this.attributes = attributes;
    this.background = background;
    setControls(start, reasons.controls);
    panel.add(reasons.footer, BorderLayout.SOUTH);
  }

  @Override
  void run() {
    Instances data = attributes.data();
    reasons.show(null);
    background.run("Train CNSCClassifier", () -> train(data), reasons::show);
  }

  private static Reasons.Subject train(Instances data) throws Exception {
    if (data.classIndex() < 0
        || !(data.classAttribute().isNominal() || data.classAttribute().isNumeric())) {
      throw new IllegalArgumentException(
          "There is nothing to predict: choose a nominal or numeric class under Attributes.");
    }
    Training training = Training.of(data, IdRule.BY_NAME);
    Classifier classifier = training.classifier(data.classAttribute(), Options.builder().build());
    return Reasons.Subject.of(new Trained.Predictor(classifier, List.of()), data);
  }
}
