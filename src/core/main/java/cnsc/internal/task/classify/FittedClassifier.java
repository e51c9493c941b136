package cnsc.internal.task.classify;

import cnsc.internal.prepare.Interval;
import cnsc.internal.prepare.Layout;
import cnsc.internal.prepare.Preparation;
import cnsc.internal.store.Container;
import cnsc.internal.store.FieldReader;
import cnsc.internal.store.FieldWriter;
import cnsc.internal.store.FittedModel;
import cnsc.internal.store.ModelFile;
import cnsc.internal.store.Sections;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * All that a classifier's file holds; docs/model-format.md describes it.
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
  private static final Container FILE = new Container(0x434E534B, 2, "classifier");

  public static FittedClassifier read(Path file) throws IOException {
    return fromBytes(FILE.read(file), FILE.describe(file));
  }

  /** Messages start with {@code name}. */
  public static FittedClassifier fromBytes(byte[] bytes, String name) throws IOException {
    return FILE.unpack(bytes, name, FittedClassifier::of);
  }

  /** A classifier of format 1 is saved as it was read. */
  public byte[] toBytes() {
    if (score instanceof BlendedScore old) {
      return FILE.pack(1, Map.of("classifier", old.bytes));
    }
    Features features = score.features();
    FieldWriter out =
        Sections.write(features.preparation())
            .flag(features.roots())
            .numbers(features.means())
            .text(features.layout().name())
            .texts(classes)
            .texts(notes);
    ((KernelScore) score).write(out);
    byte[] kernel = out.matrix(donors.rows()).number(heldOut).toBytes();
    return FILE.pack(
        FILE.newest(),
        patches == null
            ? Map.of("kernel", kernel)
            : Map.of("kernel", kernel, "patches", ModelFile.toBytes(patches)));
  }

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

  private static FittedClassifier of(Map<String, byte[]> sections) {
    byte[] old = sections.get("classifier");
    FieldReader in = Container.take(sections, old != null ? "classifier" : "kernel");
    Preparation preparation = Sections.preparation(in, false, Interval.ALL);
    Features features =
        new Features(in.flag(), preparation, in.numbers(), Layout.valueOf(in.text()));
    Sections.require(features.means().length == preparation.width());
    List<String> classes = List.copyOf(in.texts());
    List<String> notes = new ArrayList<>(in.texts());
    if (old != null) {
      BlendedScore score = new BlendedScore(old, in, features, classes.size());
      notes.addAll(score.describe(classes));
      return new FittedClassifier(
          classes, score, new Donors(new double[0][]), Double.NaN, notes, null);
    }
    return new FittedClassifier(
        classes,
        KernelScore.read(in, features),
        new Donors(in.matrix()),
        in.number(),
        notes,
        sections.containsKey("patches") ? ModelFile.inside(sections.get("patches")) : null);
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
