package cnsc.internal.task.classify;

import cnsc.internal.store.FittedModel;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * All that a trained classifier consists of.
 *
 * @param classes none if it predicts a number
 * @param heldOut the share of held-out rows that were right, or their root mean square error; NaN
 *     in format 1
 * @param notes what was chosen, how it did, and what sets each class apart
 * @param patches the model whose pooled codes it classifies, or null if it takes rows as they are
 */
public record FittedClassifier(
    List<String> classes,
    Score score,
    Donors donors,
    double heldOut,
    List<String> notes,
    @Nullable FittedModel patches) {
  /** This classifier behind a model of images, whose codes have no gaps to fill. */
  public FittedClassifier behind(FittedModel model) {
    return new FittedClassifier(
        classes,
        score,
        new Donors(new double[0][]),
        heldOut,
        Stream.concat(
                Stream.of(
                    "Takes: the pooled codes of "
                        + model.dictionary().size()
                        + " atoms of patches"),
                notes.stream())
            .toList(),
        model);
  }

  /** The summary for people to read. */
  @Override
  public String toString() {
    return "CNSC classifier: "
        + (classes.isEmpty() ? "a number from " : classes.size() + " classes, ")
        + score.size()
        + " atoms of "
        + score.features().preparation().attributes()
        + " attributes\n"
        + String.join("\n", notes)
        + "\n";
  }
}
