package cnsc.internal.classify;

import cnsc.internal.data.Layout;
import cnsc.internal.data.Preparation;
import cnsc.internal.io.Container;
import cnsc.internal.io.FieldReader;
import cnsc.internal.io.FieldWriter;
import cnsc.internal.model.Sections;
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
    List<String> notes) {
  private static final Container FILE = new Container(0x434E534B, 1, "classifier");

  public static FittedClassifier read(Path file) throws IOException {
    return fromBytes(FILE.read(file), FILE.describe(file));
  }

  /** Messages start with {@code name}. */
  public static FittedClassifier fromBytes(byte[] bytes, String name) throws IOException {
    return FILE.unpack(bytes, name, sections -> of(Container.take(sections, "classifier")));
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
    return FILE.pack(1, Map.of("classifier", out.toBytes()));
  }

  private static FittedClassifier of(FieldReader in) {
    Preparation preparation = Sections.preparation(in, false);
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
            && atoms.stream().allMatch(atom -> atom.length == preparation.width()));
    return new FittedClassifier(
        classes,
        features,
        new ClassDictionaries(atoms.toArray(float[][]::new), firstAtom, shares, lambda),
        calibration,
        notes);
  }
}
