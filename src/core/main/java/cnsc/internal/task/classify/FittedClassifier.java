package cnsc.internal.task.classify;

import cnsc.internal.prepare.Interval;
import cnsc.internal.prepare.Layout;
import cnsc.internal.prepare.Preparation;
import cnsc.internal.store.Container;
import cnsc.internal.store.FieldReader;
import cnsc.internal.store.FieldWriter;
import cnsc.internal.store.Sections;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * All that a classifier's file holds; docs/model-format.md describes it.
 *
 * @param notes what was chosen, and how it did
 */
public record FittedClassifier(
    List<String> classes,
    Features features,
    ClassDictionaries dictionaries,
    Calibration calibration,
    Donors donors,
    List<String> notes) {
  private static final Container FILE = new Container(0x434E534B, 2, "classifier");

  public static FittedClassifier read(Path file) throws IOException {
    return fromBytes(FILE.read(file), FILE.describe(file));
  }

  /** Messages start with {@code name}. */
  public static FittedClassifier fromBytes(byte[] bytes, String name) throws IOException {
    return FILE.unpack(bytes, name, FittedClassifier::of);
  }

  public byte[] toBytes() {
    FieldWriter out =
        Sections.write(features.preparation())
            .flag(features.roots())
            .numbers(features.means())
            .text(features.layout().name())
            .texts(classes)
            .texts(notes)
            .numbers(calibration.weights())
            .numbers(dictionaries.shares())
            .number(dictionaries.lambda())
            .integers(dictionaries.firstAtom());
    Arrays.stream(dictionaries.atoms()).forEach(out::floats);
    return FILE.pack(
        FILE.newest(),
        Map.of(
            "classifier",
            out.toBytes(),
            "donors",
            new FieldWriter().matrix(donors.rows()).toBytes()));
  }

  private static FittedClassifier of(Map<String, byte[]> sections) {
    double[][] donors =
        sections.containsKey("donors")
            ? Container.take(sections, "donors").matrix()
            : new double[0][];
    FieldReader in = Container.take(sections, "classifier");
    Preparation preparation = Sections.preparation(in, false, Interval.ALL);
    Features features =
        new Features(in.flag(), preparation, in.numbers(), Layout.valueOf(in.text()));
    List<String> classes = List.copyOf(in.texts());
    List<String> notes = in.texts();
    Calibration calibration = new Calibration(in.numbers());
    double[] shares = in.numbers();
    double lambda = in.number();
    int[] firstAtom = in.integers();
    List<float[]> atoms = Stream.generate(in::floats).limit(firstAtom[classes.size()]).toList();
    Sections.require(
        shares.length == classes.size()
            && calibration.weights().length == Evidence.CLUES
            && features.means().length == preparation.width()
            && Arrays.stream(donors).allMatch(row -> row.length == preparation.attributes())
            && atoms.stream().allMatch(atom -> atom.length == preparation.width()));
    return new FittedClassifier(
        classes,
        features,
        new ClassDictionaries(atoms.toArray(float[][]::new), firstAtom, shares, lambda),
        calibration,
        new Donors(donors),
        notes);
  }
}
