package cnsc;

import cnsc.internal.legacy.DerivedSchema;
import cnsc.internal.linalg.Vectors;
import cnsc.internal.linalg.Workers;
import cnsc.internal.prepare.Preparation;
import cnsc.internal.prepare.UsualValues;
import cnsc.internal.store.Container;
import cnsc.internal.store.FittedModel;
import cnsc.internal.store.SchemaSection;
import cnsc.internal.task.ClassifierFile;
import cnsc.internal.task.classify.FittedClassifier;
import cnsc.internal.task.explain.Explainer;
import cnsc.spi.Naming;
import cnsc.spi.Refusal;
import cnsc.spi.Setting;
import cnsc.spi.Table;
import cnsc.spi.WholeFile;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Predicts a class, or a number, by a kernel ridge regression on a row's similarities to each
 * class's atoms. On small tables the atoms are the training rows. Immutable, and safe to share
 * between threads.
 */
public final class Classifier {
  private final FittedClassifier fitted;
  private final Map<String, byte[]> extras;
  private final Schema schema;
  private final NamedColumns columns;
  private final @Nullable Model patches;

  /**
   * What one atom adds to a prediction.
   *
   * @param atom counted from 0
   * @param className that of the atom's rows; empty if the classifier predicts a number
   * @param contribution about how far it moves the predicted class's score, or the number, from its
   *     mean
   * @param topAttributes the attributes that set the atom apart, with their values
   */
  public record Reason(int atom, String className, double contribution, String topAttributes) {}

  /** A classifier that was just trained on these rows. */
  Classifier(FittedClassifier fitted, Table rows) {
    this(fitted, Map.of(), UsualValues.of(rows, false));
  }

  private Classifier(ClassifierFile.Contents file) {
    this(file.fitted(), file.extras(), SchemaSection.in(file.extras()).orElse(null));
  }

  private Classifier(FittedClassifier fitted, Map<String, byte[]> extras, @Nullable Schema saved) {
    this.fitted = fitted;
    this.extras = extras;
    FittedModel inner = fitted.patches();
    patches = inner == null ? null : new Model(inner);
    Preparation input = fitted.score().features().preparation();
    schema =
        saved != null
            ? saved
            : patches != null
                ? patches.schema()
                : DerivedSchema.of(input.attributes(), input.names());
    columns = new NamedColumns(schema, Absent.ERROR);
  }

  /** Opens a saved classifier. A newer or damaged file throws an {@link IOException}. */
  public static Classifier load(Path file) throws IOException {
    return new Classifier(ClassifierFile.read(file));
  }

  /** Reads a saved classifier to the end of a stream, which stays open. */
  public static Classifier load(InputStream in) throws IOException {
    return fromBytes(in.readNBytes((int) Container.LARGEST));
  }

  /** The inverse of {@link #toBytes}. */
  public static Classifier fromBytes(byte[] bytes) throws IOException {
    return new Classifier(ClassifierFile.fromBytes(bytes, "The saved classifier"));
  }

  /** Writes the classifier whole or not at all, in place of any file of that name. */
  public void save(Path file) throws IOException {
    WholeFile.write(file, this::save);
  }

  /** Writes the classifier to a stream, which stays open. */
  public void save(OutputStream out) throws IOException {
    out.write(toBytes());
  }

  /** What {@code save} writes. */
  public byte[] toBytes() {
    return ClassifierFile.toBytes(fitted, SchemaSection.add(schema, extras));
  }

  /** The classes' names, in the order of the probabilities; none if it predicts a number. */
  public List<String> classes() {
    return fitted.classes();
  }

  /** The most probable class of a row, counted from 0. NaN stands for a missing value. */
  public int classify(double[] row) {
    return Vectors.largest(probabilities(row));
  }

  /** The most probable class of each of some rows in memory, counted from 0. */
  public int[] classify(Rows rows, int threads) {
    return Arrays.stream(probabilities(rows, threads)).mapToInt(Vectors::largest).toArray();
  }

  /** A calibrated probability for each class. One that had no training row gets 0. */
  public double[] probabilities(double[] row) {
    return probabilities(Rows.of(new double[][] {row}), 1)[0];
  }

  /**
   * The classes' probabilities for each of some rows in memory. Attributes are matched by name if
   * both the classifier and the rows have names, and otherwise by position.
   *
   * @param threads how many to use; 0 means all cores
   */
  public double[][] probabilities(Rows rows, int threads) {
    if (classes().isEmpty()) {
      throw new IllegalStateException("This classifier predicts a number: call predict.");
    }
    return answers(rows, threads);
  }

  /** A row's number, or its most probable class counted from 0. */
  public double predict(double[] row) {
    return predict(Rows.of(new double[][] {row}), 1)[0];
  }

  /** For each of some rows in memory, its number, or its most probable class counted from 0. */
  public double[] predict(Rows rows, int threads) {
    return Arrays.stream(answers(rows, threads))
        .mapToDouble(answer -> classes().isEmpty() ? answer[0] : Vectors.largest(answer))
        .toArray();
  }

  /**
   * The least and the largest value of an interval that holds a row's number with this confidence,
   * such as 0.9. It comes from the errors on held-out rows, and is equally wide for all rows.
   */
  public double[] interval(double[] row, double confidence) {
    return interval(Rows.of(new double[][] {row}), confidence, 1)[0];
  }

  /** The {@link #interval(double[], double) interval} of each of some rows in memory. */
  public double[][] interval(Rows rows, double confidence, int threads) {
    if (!classes().isEmpty()) {
      throw new IllegalStateException("This classifier predicts labels: call probabilities.");
    }
    if (!(confidence > 0 && confidence < 1)) {
      throw Refusal.format("The confidence must lie between 0 and 1, but is %s.", confidence);
    }
    return Arrays.stream(predict(rows, threads))
        .mapToObj(number -> fitted.interval(number, confidence))
        .toArray(double[][]::new);
  }

  /**
   * Each coded attribute's share in the scores, by its name and in the table's order. Classifiers
   * of images, and those of earlier releases, give none.
   */
  public Map<String, Double> importance() {
    Map<String, Double> shares = new LinkedHashMap<>();
    for (int a = 0; a < fitted.importance().length; a++) {
      if (schema.attributes().get(a).isCoded()) {
        shares.put(Naming.attribute(schema, a), fitted.importance()[a]);
      }
    }
    return shares;
  }

  /** Each class's held-out results. A predictor of a number, or of an earlier release, has none. */
  public List<ClassResult> classResults() {
    return fitted.results();
  }

  /** The reasons for a row's prediction. */
  public Explanation explain(double[] row) {
    return explain(Rows.of(new double[][] {row}), 1).get(0);
  }

  /**
   * The reasons for the prediction of each of some rows in memory. A row of a table costs about 120
   * predictions, or two for each attribute if that is more.
   */
  public List<Explanation> explain(Rows rows, int threads) {
    double[][] answers = answers(rows, threads);
    return new Explainer(fitted, schema).explain(features(rows, threads), answers, threads);
  }

  /**
   * The atoms that carried the prediction for the first of some rows, the strongest first, even on
   * a table. A classifier of format 1 gives none.
   */
  public List<Reason> explain(Rows row) {
    try (Workers workers = new Workers(1)) {
      int output = classes().isEmpty() ? 0 : (int) predict(row, 1)[0];
      return fitted.score().reasons(features(row, 1), output, workers).stream()
          .map(
              reason ->
                  new Reason(
                      reason.atom(),
                      classes().isEmpty() ? "" : classes().get(reason.group()),
                      reason.contribution(),
                      reason.description()))
          .toList();
    }
  }

  /** How rows are cut, if they are images. */
  public Optional<Patches> patches() {
    return Optional.ofNullable(patches).flatMap(Model::patches);
  }

  /** The number of atoms of all classes. */
  public int size() {
    return fitted.score().size();
  }

  /** The training table's attributes, with their roles and usual values. */
  public Schema schema() {
    return schema;
  }

  /** The number of values in a row, in which a nominal attribute has one for each label. */
  public int attributes() {
    return schema.width();
  }

  /** The names of a row's values, or none if the training rows had none. */
  public List<String> attributeNames() {
    return schema.columnNames();
  }

  /**
   * The share of held-out training rows that were right, or for a number their root mean square
   * error. It is corrected for the luck of the settings that those rows chose, and copies of a row
   * are held out together. A classifier of format 1 gives NaN.
   */
  public double heldOut() {
    return fitted.heldOut();
  }

  private Table features(Rows rows, int threads) {
    return patches == null ? columns.matched(rows) : patches.encoding(rows, threads).asTable();
  }

  double[][] answers(Rows rows, int threads) {
    Table table = features(rows, threads);
    if (table.size() > 0) {
      fitted.score().features().preparation().requireWidth(table);
    }
    return fitted.answers(table, Setting.THREADS.require(threads));
  }

  /**
   * What it chose, and what sets each class apart, with its leading atoms. The layout may change
   * between releases.
   */
  @Override
  public String toString() {
    return fitted.summary(patches == null ? schema.codedAttributes() : patches.codeSize());
  }
}
