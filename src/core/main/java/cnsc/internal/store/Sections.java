package cnsc.internal.store;

import cnsc.Iteration;
import cnsc.Units;
import cnsc.internal.linalg.Vectors;
import cnsc.internal.loss.Constraint;
import cnsc.internal.loss.Dictionary;
import cnsc.internal.loss.Prior;
import cnsc.internal.loss.squared.SquaredLoss;
import cnsc.internal.prepare.Interval;
import cnsc.internal.prepare.Layout;
import cnsc.internal.prepare.Preparation;
import cnsc.internal.prepare.Scaling;
import cnsc.internal.prepare.Trimming;
import cnsc.internal.report.Note;
import cnsc.internal.report.Readout;
import cnsc.internal.report.Report;
import cnsc.spi.Choices.Scale;
import cnsc.spi.Message;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The fields of each section of a model file, in their order. */
public final class Sections {
  /** The scale range with centres. Under its own name it clamps, as in format 2. */
  private static final String OPEN_RANGE = "OPEN_RANGE";

  /** It stands with the fields of a trimming before the scale, if rows are trimmed. */
  private static final String TRIMMED = "TRIMMED";

  private Sections() {}

  public static FieldWriter write(Preparation preparation) {
    Scaling scaling = preparation.scaling();
    Trimming trimming = preparation.trimming();
    FieldWriter out =
        new FieldWriter().integer(preparation.attributes()).texts(preparation.names());
    if (!trimming.isNone()) {
      out.text(TRIMMED)
          .integers(trimming.constant())
          .numbers(trimming.constants())
          .number(trimming.ceiling());
    }
    out.text(scaling.centres().length > 0 ? OPEN_RANGE : scaling.scale().name())
        .numbers(scaling.divisors());
    Stream.of(scaling.offsets(), scaling.centres()).filter(x -> x.length > 0).forEach(out::numbers);
    return out.integers(preparation.split()).number(preparation.unit());
  }

  public static Preparation preparation(FieldReader in, boolean zerosAreMissing, Interval bounds) {
    int attributes = in.count(Float.BYTES);
    List<String> names = in.texts();
    String word = in.text();
    Trimming trimming = Trimming.NONE;
    if (word.equals(TRIMMED)) {
      trimming = new Trimming(in.integers(), in.numbers(), in.number());
      require(trimming.suits(attributes));
      word = in.text();
    }
    Scale scale = word.equals(OPEN_RANGE) ? Scale.RANGE : Scale.valueOf(word);
    double[] divisors = in.numbers();
    double[] offsets = scale == Scale.RANGE ? in.numbers() : new double[0];
    double[] centres = word.equals(OPEN_RANGE) ? in.numbers() : new double[0];
    Scaling scaling = new Scaling(scale, divisors, offsets, centres);
    require((names.isEmpty() || names.size() == attributes) && scaling.suits(attributes));
    return Preparation.of(
            attributes, names, scaling, in.integers(), in.number(), zerosAreMissing, bounds)
        .with(trimming);
  }

  static byte[] write(Dictionary dictionary) {
    FieldWriter out = write(dictionary.preparation());
    out.text(dictionary.layout().name())
        .number(dictionary.constraint().lambda())
        .flag(dictionary.constraint().signedCodes())
        .number(dictionary.typicalLength())
        .integer(dictionary.size());
    for (float[] atom : dictionary.atoms()) {
      out.floats(atom);
    }
    return out.toBytes();
  }

  static Dictionary dictionary(
      FieldReader in, boolean zerosAreMissing, Interval bounds, boolean lambdaFollowsRows) {
    Preparation preparation = preparation(in, zerosAreMissing, bounds);
    Layout layout = Layout.valueOf(in.text());
    double lambda = in.number();
    boolean signedCodes = in.flag();
    double typicalLength = in.number();
    float[][] atoms = new float[in.count(Integer.BYTES)][];
    require(atoms.length > 0 && lambda >= 0);
    for (int j = 0; j < atoms.length; j++) {
      atoms[j] = in.floats();
      require(atoms[j].length == preparation.width());
    }
    Constraint constraint = Constraint.onCodes(lambda, lambdaFollowsRows, signedCodes);
    return new Dictionary(preparation, layout, typicalLength, new SquaredLoss(), constraint, atoms);
  }

  static byte[] write(Prior prior) {
    return new FieldWriter()
        .number(prior.weight())
        .numbers(prior.mean())
        .matrix(prior.covariance())
        .numbers(prior.usedSquares())
        .number(prior.noise())
        .integers(new int[0])
        .numbers(prior.observed())
        .toBytes();
  }

  static Prior prior(FieldReader in, Dictionary dictionary) {
    int r = dictionary.size();
    double weight = in.number();
    double[] mean = in.numbers();
    double[][] covariance = in.matrix();
    double[] usedSquares = in.numbers();
    require(mean.length == r && usedSquares.length == r);
    require(covariance.length == 0 || covariance.length == r);
    require(Arrays.stream(covariance).allMatch(row -> row.length == r));
    int attributes = dictionary.preparation().attributes();
    return new Prior(
        weight, mean, covariance, usedSquares, in.number(), observedShares(in, attributes));
  }

  static byte[] write(Readout readout) {
    return new FieldWriter()
        .text(readout.units().name())
        .texts(readout.knownNames())
        .numbers(readout.knownLengths())
        .texts(readout.topWords())
        .toBytes();
  }

  static Readout readout(FieldReader in, int atoms) {
    Readout readout =
        new Readout(Units.valueOf(in.text()), in.texts(), in.numbers(), in.texts(), List.of());
    require(
        readout.knownNames().size() == readout.knownLengths().length
            && (readout.topWords().isEmpty() || readout.topWords().size() == atoms));
    return readout;
  }

  static byte[] write(Map<String, String> options) {
    return new FieldWriter()
        .texts(List.copyOf(options.keySet()))
        .texts(List.copyOf(options.values()))
        .toBytes();
  }

  static Map<String, String> options(FieldReader in) {
    List<String> names = in.texts();
    List<String> values = in.texts();
    Map<String, String> options = new LinkedHashMap<>();
    for (int i = 0; i < names.size(); i++) {
      options.put(names.get(i), values.get(i));
    }
    return options;
  }

  static byte[] write(Report report) {
    FieldWriter out = new FieldWriter().integer(report.history().size());
    for (Iteration step : report.history()) {
      out.number(step.loss()).flag(step.estimate());
    }
    return out.number((double) report.rows())
        .number(report.loss())
        .number(Double.NaN)
        .number(report.density())
        .numbers(report.shares())
        .numbers(report.usage())
        .numbers(report.stability())
        .text(report.compression())
        .text(report.ending())
        .texts(report.warnings().stream().map(Message::toString).toList())
        .toBytes();
  }

  /** The warnings again, with their references to options. */
  static byte[] write(List<Message> warnings) {
    FieldWriter out = new FieldWriter();
    warnings.forEach(warning -> out.texts(warning.parts()));
    return out.toBytes();
  }

  static byte[] writeNotes(List<Note> notes) {
    FieldWriter out = new FieldWriter();
    notes.forEach(note -> out.text(note.topic().name()).texts(note.values()));
    return out.toBytes();
  }

  /** The notes whose topics this release knows. */
  static List<Note> notes(FieldReader in) {
    List<Note> notes = new ArrayList<>();
    while (in.in().hasRemaining()) {
      String name = in.text();
      List<String> values = in.texts();
      Stream.of(Note.Topic.values())
          .filter(topic -> topic.name().equals(name))
          .forEach(topic -> notes.add(new Note(topic, values)));
    }
    return notes;
  }

  /** A file without the section of warnings has them as plain text alone. */
  static Report report(FieldReader in, FieldReader warnings, int atoms) {
    List<Iteration> history = new ArrayList<>();
    for (int left = in.integer(); left > 0; left--) {
      history.add(new Iteration(in.number(), in.flag()));
    }
    long rows = (long) in.number();
    double loss = in.number();
    in.number(); // The unused field.
    Report report =
        new Report(
            rows,
            loss,
            in.number(),
            in.numbers(),
            in.numbers(),
            in.numbers(),
            in.text(),
            in.text(),
            history,
            in.texts().stream()
                .map(
                    text ->
                        warnings.in().hasRemaining()
                            ? new Message(warnings.texts())
                            : Message.of(text))
                .toList(),
            List.of());
    require(report.shares().length == atoms && report.usage().length == atoms);
    return report;
  }

  /** Throws what the reader of a file takes for damage. */
  public static void require(boolean consistent) {
    if (!consistent) {
      throw new IllegalArgumentException("The model's parts contradict each other.");
    }
  }

  /** Format 2 lists only the attributes that no row had, and the others count as complete. */
  private static double[] observedShares(FieldReader in, int attributes) {
    int[] unobserved = in.integers();
    double[] shares =
        in.in().hasRemaining()
            ? in.numbers()
            : Vectors.ones(unobserved.length > 0 ? attributes : 0);
    require(shares.length == 0 || shares.length == attributes);
    Arrays.stream(unobserved).forEach(a -> shares[a] = 0);
    return shares;
  }
}
