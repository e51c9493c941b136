package cnsc.internal.task;

import cnsc.ClassResult;
import cnsc.internal.legacy.BlendedScore;
import cnsc.internal.legacy.DonorScore;
import cnsc.internal.prepare.Interval;
import cnsc.internal.prepare.Layout;
import cnsc.internal.prepare.Preparation;
import cnsc.internal.store.Container;
import cnsc.internal.store.FieldReader;
import cnsc.internal.store.FieldWriter;
import cnsc.internal.store.FittedModel;
import cnsc.internal.store.ModelFile;
import cnsc.internal.store.Sections;
import cnsc.internal.task.classify.Features;
import cnsc.internal.task.classify.FittedClassifier;
import cnsc.internal.task.classify.KernelScore;
import cnsc.internal.task.classify.NumericClass;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Reads and writes a classifier's file, which docs/model-format.md describes. */
public final class ClassifierFile {
  private static final Container FILE = new Container(0x434E534B, 3, "classifier");

  /**
   * All that the file holds.
   *
   * @param extras further sections by name, such as the schema's
   */
  public record Contents(FittedClassifier fitted, Map<String, byte[]> extras) {}

  private ClassifierFile() {}

  public static Contents read(Path file) throws IOException {
    return fromBytes(FILE.read(file), FILE.describe(file));
  }

  /** Messages start with {@code name}. */
  public static Contents fromBytes(byte[] bytes, String name) throws IOException {
    return FILE.unpack(bytes, name, sections -> new Contents(take(sections), sections));
  }

  /** A classifier of format 1 is saved as it was read. */
  public static byte[] toBytes(FittedClassifier fitted, Map<String, byte[]> extras) {
    if (fitted.score() instanceof BlendedScore old) {
      return FILE.pack(1, Map.of("classifier", old.section()));
    }
    Features features = fitted.score().features();
    FieldWriter out =
        Sections.write(features.preparation())
            .flag(features.roots())
            .numbers(features.means())
            .text(features.layout().name())
            .texts(fitted.classes())
            .texts(fitted.notes());
    Map<String, byte[]> sections = new HashMap<>(extras);
    if (fitted.score() instanceof DonorScore old) {
      old.kernel().write(out).matrix(old.donors());
    } else {
      KernelScore kernel = (KernelScore) fitted.score();
      kernel.write(out).matrix(new double[0][]);
      sections.put("metric", kernel.metricSection());
    }

    sections.put("kernel", out.number(fitted.heldOut()).toBytes());
    if (fitted.importance().length > 0) {
      sections.put("importance", new FieldWriter().numbers(fitted.importance()).toBytes());
    }
    if (!fitted.results().isEmpty()) {
      sections.put("classes", section(fitted.results()));
    }
    if (fitted.number().errors().length > 0) {
      sections.put("number", fitted.number().toBytes());
    }
    FittedModel patches = fitted.patches();
    if (patches != null) {
      sections.put("patches", ModelFile.toBytes(patches));
    }
    return FILE.pack(FILE.newest(), sections);
  }

  private static byte[] section(List<ClassResult> results) {
    FieldWriter out = new FieldWriter();
    for (ClassResult result : results) {
      out.number(result.share()).number(result.recall()).number(result.precision());
      out.text(result.description());
    }
    return out.toBytes();
  }

  private static List<ClassResult> results(FieldReader in, List<String> classes) {
    List<ClassResult> results = new ArrayList<>();
    for (String label : classes) {
      results.add(new ClassResult(label, in.number(), in.number(), in.number(), in.text()));
    }
    return List.copyOf(results);
  }

  private static Optional<FieldReader> optional(Map<String, byte[]> sections, String name) {
    return sections.containsKey(name)
        ? Optional.of(Container.take(sections, name))
        : Optional.empty();
  }

  /** Removes the classifier's own sections from the map. */
  private static FittedClassifier take(Map<String, byte[]> sections) {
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
          classes, score, NumericClass.NONE, Double.NaN, new double[0], List.of(), notes, null);
    }
    KernelScore kernel = KernelScore.read(in, features, optional(sections, "metric"));
    double[][] donors = in.matrix();
    return new FittedClassifier(
        classes,
        donors.length == 0 ? kernel : new DonorScore(kernel, donors),
        optional(sections, "number").map(NumericClass::read).orElse(NumericClass.NONE),
        in.number(),
        optional(sections, "importance").map(FieldReader::numbers).orElse(new double[0]),
        optional(sections, "classes").map(own -> results(own, classes)).orElse(List.of()),
        notes,
        sections.containsKey("patches") ? ModelFile.inside(sections.remove("patches")) : null);
  }
}
