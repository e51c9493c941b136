package cnsc.internal.task.classify;

import static cnsc.spi.ClassifierSize.ROWS_PER_BLOCK;

import cnsc.ClassResult;
import cnsc.internal.linalg.Workers;
import cnsc.internal.report.Note;
import cnsc.internal.store.FittedModel;
import cnsc.spi.Table;
import cnsc.spi.TableView;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.special.Erf;
import org.jspecify.annotations.Nullable;

/**
 * All that a trained classifier consists of.
 *
 * @param classes none if it predicts a number
 * @param number what it knows of a numeric class
 * @param heldOut the share of held-out rows that were right, or their root mean square error; NaN
 *     in format 1
 * @param importance each attribute's share in the scores; none for images, and in earlier formats
 * @param results one for each class; none for a number, and in earlier formats
 * @param notes what was chosen, how it did, and what sets each class apart
 * @param patches the model whose pooled codes it classifies, or null if it takes rows as they are
 */
public record FittedClassifier(
    List<String> classes,
    Score score,
    NumericClass number,
    double heldOut,
    double[] importance,
    List<ClassResult> results,
    List<String> notes,
    @Nullable FittedModel patches) {
  /**
   * For each row, a probability for each class, or its number. A row gets the same bits alone and
   * in a batch.
   */
  public double[][] answers(Table table, int threads) {
    double[][] answers = new double[table.size()][];
    try (Workers workers = new Workers(threads)) {
      for (int from = 0; from < table.size(); from += ROWS_PER_BLOCK) {
        int[] rows = IntStream.range(from, Math.min(table.size(), from + ROWS_PER_BLOCK)).toArray();
        Table block = TableView.chosen(table, rows);
        System.arraycopy(
            classes.isEmpty() ? number.answers(score, block, workers) : score.of(block, workers),
            0,
            answers,
            from,
            rows.length);
      }
    }
    return answers;
  }

  /** The interval around a predicted number. Earlier formats know only a normal error's size. */
  public double[] interval(double prediction, double confidence) {
    if (number.errors().length > 0) {
      return number.interval(prediction, confidence);
    }
    double reach =
        Double.isNaN(heldOut)
            ? Double.POSITIVE_INFINITY
            : heldOut * Math.sqrt(2) * Erf.erfInv(confidence);
    return new double[] {prediction - reach, prediction + reach};
  }

  /** This classifier behind a model of images. */
  public FittedClassifier behind(FittedModel model) {
    return new FittedClassifier(
        classes,
        score,
        number,
        heldOut,
        new double[0],
        results,
        Stream.concat(
                Stream.of(
                    "Input: the pooled codes of "
                        + model.dictionary().size()
                        + " atoms of patches"),
                notes.stream())
            .toList(),
        model);
  }

  /** This classifier with further lines at the top of its summary. */
  public FittedClassifier withNotes(List<Note> first) {
    List<String> lines = Stream.concat(first.stream().map(Note::toString), notes.stream()).toList();
    return new FittedClassifier(
        classes, score, number, heldOut, importance, results, lines, patches);
  }

  /** The summary for people to read, which counts a nominal attribute once. */
  public String summary(int attributes) {
    return "CNSC classifier: "
        + (classes.isEmpty() ? "a number from " : classes.size() + " classes, ")
        + score.size()
        + " atoms of "
        + attributes
        + " attributes\n"
        + String.join("\n", notes)
        + "\n";
  }
}
