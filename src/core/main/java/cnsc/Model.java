package cnsc;

import cnsc.internal.legacy.DerivedSchema;
import cnsc.internal.linalg.Vectors;
import cnsc.internal.loss.Encoder;
import cnsc.internal.prepare.Preparation;
import cnsc.internal.prepare.UsualValues;
import cnsc.internal.store.Container;
import cnsc.internal.store.FittedModel;
import cnsc.internal.store.ModelFile;
import cnsc.internal.store.SchemaSection;
import cnsc.internal.task.cluster.Clustering;
import cnsc.internal.task.patches.PatchCutter;
import cnsc.spi.Choices;
import cnsc.spi.Heap;
import cnsc.spi.Message;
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
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.apache.commons.math3.util.MathArrays;
import org.jspecify.annotations.Nullable;

/** A fitted dictionary. Immutable, and safe to share between threads. */
public final class Model {
  private final FittedModel fitted;
  private final int threads;

  private final Schema schema;
  private final NamedColumns columns;
  private final Absent absent;
  private final double[] perLength;
  private final @Nullable PatchCutter cutter;
  private final Coders coders;
  private final Meanings meanings;

  /** A model that was just fitted to these rows. */
  Model(FittedModel fitted, Table rows, int threads) {
    this(
        fitted,
        UsualValues.of(rows, fitted.dictionary().preparation().zerosAreMissing()),
        threads,
        absentIn(fitted));
  }

  /** A model that was read from a file. */
  Model(FittedModel fitted) {
    this(fitted, SchemaSection.in(fitted.extras()).orElse(null), 0, absentIn(fitted));
  }

  private Model(FittedModel fitted, @Nullable Schema saved, int threads, Absent absent) {
    this.fitted = fitted;
    this.threads = threads;
    this.absent = absent;
    meanings = new Meanings(fitted);
    coders = new Coders(fitted);
    cutter = coders.cutter;
    schema = saved != null ? saved : DerivedSchema.of(attributes(), input().names());
    columns = new NamedColumns(schema, absent);
    perLength = fitted.readout().perLength(fitted.dictionary());
  }

  private static Absent absentIn(FittedModel fitted) {
    return Setting.ABSENT.valueIn(fitted.options());
  }

  /** Opens a model that any host saved. A newer or damaged file throws an {@link IOException}. */
  public static Model load(Path file) throws IOException {
    return new Model(ModelFile.read(file));
  }

  /** Reads a saved model to the end of a stream, which stays open. */
  public static Model load(InputStream in) throws IOException {
    return fromBytes(in.readNBytes((int) Container.LARGEST));
  }

  /** The inverse of {@link #toBytes}. */
  public static Model fromBytes(byte[] bytes) throws IOException {
    return new Model(ModelFile.fromBytes(bytes, "The saved model"));
  }

  /** Writes the model whole or not at all, in place of any file of that name. */
  public void save(Path file) throws IOException {
    WholeFile.write(file, this::save);
  }

  /** Writes the model to a stream, which stays open. */
  public void save(OutputStream out) throws IOException {
    out.write(toBytes());
  }

  /** What {@code save} writes. */
  public byte[] toBytes() {
    return ModelFile.toBytes(fitted.with(schema));
  }

  /**
   * The code that minimises J on this row, with exact zeros. NaN is a gap: J then counts the other
   * values, and a prior from the training codes keeps the code usual.
   */
  public double[] encode(double[] row) {
    return one(row).code(0);
  }

  /** The code of a sparse row, which has {@code values} in {@code columns}, ascending from 0. */
  public double[] encode(int[] columns, double[] values) {
    return encoding(Rows.sparse(attributes(), new int[][] {columns}, new double[][] {values}), 1)
        .code(0);
  }

  /**
   * The code of a row of numbers and labels, given by name. NaN or null is a missing value, and
   * {@link #absent} says what an attribute is that it lacks. Other names are ignored.
   */
  public double[] encodeByName(Map<String, ? extends @Nullable Object> row) {
    Schema wanted = hasNames() ? schema : Schema.ofNumbers(attributes(), attributeNames());
    return encode(LabelledCells.byName(row, wanted, absent));
  }

  /**
   * The codes of many rows, as {@link #encoding} finds them, on the threads that the fit was given.
   * A loaded model uses all cores.
   */
  public double[][] encode(Rows rows) {
    Heap.requirePossible(
        rows.table().size() * (Double.BYTES * codeSize() + 24.0), "encode fewer rows at a time");
    return encoding(rows, threads).codes();
  }

  /**
   * Encodes rows in memory. Each gets the bits that it gets alone. Attributes are matched by name
   * if both the model and the rows have names, and otherwise by position.
   *
   * @param threads how many to use; 0 means all cores
   */
  public Encoding encoding(Rows rows, int threads) {
    return coders.encode(this, columns.matched(rows), Setting.THREADS.require(threads));
  }

  /**
   * The row that a code in the model's {@link #units} stands for. From lengths under scaled rows it
   * is that of a row of unit length, and from shares it has the total 1.
   */
  public double[] decode(double[] code) {
    requireWholeRows("Pooled codes cannot be decoded: rebuild the images themselves.");
    double[] row =
        fitted
            .dictionary()
            .decode(MathArrays.ebeDivide(fitted.dictionary().requireCode(code), perLength), 1);
    double total = Arrays.stream(row).filter(Double::isFinite).map(Math::abs).sum();
    return units() == Units.SHARES && total > 0 ? MathArrays.scale(1 / total, row) : row;
  }

  /** What the codes measure: never AUTO. */
  public Units units() {
    return fitted.readout().units();
  }

  /** What the model does about attributes that named data lacks. */
  public Absent absent() {
    return absent;
  }

  /** This model with its codes in other units. It has no clusters if those change. */
  public Model with(Units units) {
    if (coders.byClass != null && units != Units.AUTO && units != Units.SHARES) {
      throw Refusal.format("Codes by class are shares: leave out %s.", Setting.UNITS);
    }
    if (units == Units.AMOUNTS || units == Units.SHARES) {
      requireWholeRows("Pooled codes have no amounts or shares: leave their units as they are.");
    }
    return with(fitted.with(fitted.readout().with(units, fitted.dictionary())));
  }

  /** This model with its learned atoms so named; AUTO leaves the names as they are. */
  public Model with(Names naming) {
    if (coders.byClass != null && naming != Names.AUTO) {
      boolean top = naming == Names.TOP;
      return with(fitted.with(fitted.readout().byClass(atomClasses(), top, fitted.dictionary())));
    }
    return switch (naming) {
      case TOP -> with(fitted.with(fitted.readout().withTopNames(fitted.dictionary())));
      case NUMBERS -> with(fitted.with(fitted.readout().withoutTopNames()));
      case AUTO -> this;
    };
  }

  /** This model with another rule for attributes that named data lacks. It is not saved. */
  public Model with(Absent rule) {
    return rule == Absent.AUTO ? this : new Model(fitted, schema, threads, rule);
  }

  /**
   * Applies the options {@code units}, {@code names}, {@code absent} and {@code noise} where they
   * stand in a map of texts, as {@link Options.Builder#set} takes it.
   */
  public Model with(Map<String, String> texts) {
    return with(choice(Setting.UNITS, texts))
        .with(choice(Setting.NAMES, texts))
        .with(choice(Setting.ABSENT, texts))
        .withNoise(Setting.NOISE.valueIn(texts));
  }

  private static <E extends Enum<E>> E choice(Setting<E> setting, Map<String, String> texts) {
    return Choices.parse(setting.type(), setting.checked(setting.textIn(texts)));
  }

  private Model withNoise(String level) {
    if (level.equals(Setting.AUTO)) {
      return this;
    }
    if (patches().isEmpty()) {
      throw Refusal.format("The option %s is for models of images: leave it out.", Setting.NOISE);
    }
    return with(fitted.withOption(Setting.NOISE.name(), level));
  }

  /** A row as its code rebuilds it, at its own length: denoised, and with gaps filled. */
  public double[] rebuild(double[] row) {
    return one(row).rebuilt(0);
  }

  /** The Euclidean distance between a row's observed values and the rebuilt ones. */
  public double residual(double[] row) {
    return one(row).residual(0);
  }

  /** The number of atoms. */
  public int size() {
    return fitted.dictionary().size();
  }

  /**
   * A copy of the atoms, each of unit length. They have a column for each attribute, then one for
   * the negative part of each attribute that was split.
   */
  public double[][] atoms() {
    return IntStream.range(0, size()).mapToObj(this::atom).toArray(double[][]::new);
  }

  /** One of the {@link #atoms}, counted from 0. */
  public double[] atom(int index) {
    return Vectors.toDoubles(fitted.dictionary().atoms()[index]);
  }

  /** One of the {@link #atoms} with the scale ATTRIBUTES undone, as initial atoms are given. */
  public double[] initialAtom(int index) {
    double[] atom = atom(index);
    Arrays.setAll(atom, c -> atom[c] * preparation().atomDivisor(c));
    return atom;
  }

  /** The row that an atom alone rebuilds, with a value for each attribute in the data's units. */
  public double[] atomInDataUnits(int index) {
    return fitted.dictionary().decodeAtom(index);
  }

  /** An atom with a value for each attribute: its positive part less its negative part. */
  public double[] atomOnAttributes(int index) {
    return fitted.dictionary().onAttributes(index);
  }

  /**
   * What a code of 1 for an atom adds to a row, in the data's units: for amounts and shares, the
   * atom as it was given, or with the total 1. Under logarithms or ranges it is on the scaled
   * attributes.
   */
  public double[] profile(int index) {
    return MathArrays.scale(
        perLength[index] > 0 ? 1 / perLength[index] : 0, fitted.dictionary().inDataUnits(index));
  }

  /** At most so many attributes, from 0, that set an atom apart from the others, best first. */
  public int[] topAttributes(int index, int most) {
    return meanings.ranking().top(atomOnAttributes(index), most);
  }

  /** What an atom, counted from 0, stands for. */
  public Description describe(int index) {
    return meanings.descriptions().get(index);
  }

  /** Whether the atoms run smoothly from each attribute to the next, as spectra do. */
  public boolean hasCurves() {
    return meanings.ranking().areCurves();
  }

  /** The number of atoms that were given as a dictionary. They come first. */
  public int knownAtoms() {
    return coders.byClass == null ? fitted.readout().knownNames().size() : 0;
  }

  /** The number of training rows. */
  public long rows() {
    return fitted.report().rows();
  }

  /** The atoms' names, which hosts give to the columns of codes. See {@link Names}. */
  public List<String> atomNames() {
    return fitted.readout().names(size());
  }

  /** Each atom's class, if the atoms were learned by class; otherwise none. */
  public List<String> atomClasses() {
    return coders.byClass == null ? List.of() : coders.byClass.atomClasses();
  }

  /** The training table's attributes, with their roles and usual values. */
  public Schema schema() {
    return schema;
  }

  /** The number of values in a row, in which a nominal attribute has one for each label. */
  public int attributes() {
    return input().attributes();
  }

  /**
   * The number of values in a code: one for each atom, and with patches for each cell of their
   * grid.
   */
  public int codeSize() {
    return cutter == null ? size() : size() * cutter.shape().pool() * cutter.shape().pool();
  }

  /**
   * The names of a code's values: the {@link #atomNames}, and with patches those and their cells,
   * as in atom3_r1c2.
   */
  public List<String> codeNames() {
    return cutter == null ? atomNames() : cutter.codeNames(atomNames());
  }

  /**
   * How rows are cut, if they are images. An atom then has a patch's values, which {@link
   * #columnNames} names.
   */
  public Optional<Patches> patches() {
    return Optional.ofNullable(cutter).map(PatchCutter::shape);
  }

  /** Whether the training rows had names. */
  public boolean hasNames() {
    return !input().names().isEmpty();
  }

  /** The attributes' names; attribute1, attribute2 and so on if the training rows had none. */
  public List<String> attributeNames() {
    return hasNames() ? input().names() : Naming.numbered("attribute", attributes());
  }

  /** The names of the atoms' columns: the attributes', then {@code -name} for negative parts. */
  public List<String> columnNames() {
    return preparation().columnNames();
  }

  /**
   * Each option of the fit as text, by the name that {@link Options.Builder#set} takes, so that
   * they fit other rows alike. Those that need given atoms stand at their defaults.
   */
  public Map<String, String> options() {
    return fitted.reusableOptions();
  }

  /** How rows are scaled before they are encoded: never AUTO, but what that chose. */
  public Options.Scale scale() {
    return Choices.as(Options.Scale.class, preparation().scale());
  }

  /** The absolute penalty λ. */
  public double lambda() {
    return fitted.dictionary().constraint().lambda() * preparation().unit();
  }

  /**
   * J / ‖X‖² on the uncompressed training rows, at the codes that {@code encode} gives. Under the
   * loss KL it is their deviance, over that from the attributes' usual shares of each row's total.
   * After an update it is of the new rows.
   */
  public double loss() {
    return fitted.report().loss();
  }

  /** The iterations of the start that was kept. */
  public List<Iteration> history() {
    return fitted.report().history();
  }

  /** Each atom's share of what the model explains. They sum to 1 unless it explains nothing. */
  public double[] shares() {
    return fitted.report().shares().clone();
  }

  /** For each atom, the share of the training rows that use it. */
  public double[] usage() {
    return fitted.report().usage().clone();
  }

  /** Each atom's mean cosine with its nearest atom in the other starts; empty after one start. */
  public double[] stability() {
    return fitted.report().stability().clone();
  }

  /** The clusters, if this model was made or saved with any. */
  public Optional<Clusters> clusters() {
    return Clustering.in(fitted).map(clustering -> new Clusters(this, clustering));
  }

  /** What went wrong in the fit, if anything, each with a remedy. */
  public List<String> warnings() {
    return warnings(Message::inJava);
  }

  /**
   * The warnings, for a program whose users know the options under other names.
   *
   * @param spelling takes a name of {@link #options}, and gives what users call it
   */
  public List<String> warnings(UnaryOperator<String> spelling) {
    return fitted.report().warnings().stream().map(warning -> warning.spelt(spelling)).toList();
  }

  /** The lines of the summary that say what was taken for ids, totals or ratings. */
  public List<String> guesses() {
    return fitted.report().guesses();
  }

  /** A few lines on the fit as a whole. Their layout may change between releases. */
  public String overview() {
    return Summary.overview(
        fitted, cutter == null ? schema.codedAttributes() : cutter.shape().patchValues());
  }

  /** {@link #toString}, with options spelt as in {@link #warnings(UnaryOperator)}. */
  public String summary(UnaryOperator<String> spelling) {
    return overview() + "\n" + Summary.atoms(this) + Summary.warnings(warnings(spelling));
  }

  /** A summary for people to read. Its layout may change between releases. */
  @Override
  public String toString() {
    return summary(Message::inJava);
  }

  FittedModel fitted() {
    return fitted;
  }

  Model with(FittedModel changed) {
    return new Model(changed, schema, threads, absent);
  }

  Encoder encoder(int threads) {
    return coders.encoder(threads);
  }

  double[] perLength() {
    return perLength;
  }

  private Preparation preparation() {
    return fitted.dictionary().preparation();
  }

  /** The attributes of a row, which with patches are not those of an atom. */
  private Preparation input() {
    return cutter == null ? preparation() : cutter.input();
  }

  @Nullable PatchCutter cutter() {
    return cutter;
  }

  void requireWholeRows(String otherwise) {
    if (cutter != null) {
      throw new Refusal(otherwise);
    }
  }

  private Encoding one(double[] row) {
    return encoding(Rows.of(new double[][] {row}), 1);
  }

  Table matched(Rows rows) {
    return columns.matched(rows);
  }
}
