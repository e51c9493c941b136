package cnsc;

import cnsc.internal.fit.Given;
import cnsc.internal.options.Settings;
import cnsc.spi.Choices;
import cnsc.spi.Setting;
import cnsc.spi.Table;
import java.util.Arrays;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** How to fit. Immutable; {@link Builder} explains each option and gives its default. */
public final class Options {
  /** How the sparsity is read. */
  public enum SparsityAs {
    /** λ as a share of the root mean square length of a row. */
    RELATIVE,
    /** λ itself. */
    LAMBDA,
    /** The wanted share of nonzero codes. */
    DENSITY;

    @Override
    public String toString() {
      return Choices.word(this);
    }
  }

  /** What is scaled before the fit, and in every later row. */
  public enum Scale {
    NONE,
    /** Attributes, to equal mean square. */
    ATTRIBUTES,
    /** Rows, to unit length. */
    ROWS,
    /** log(1 + x), then rows to unit length. */
    LOG_ROWS,
    /**
     * log(1 + x) times 1 + log((1 + n) / (1 + df)), where df of the n training rows hold the
     * attribute; then rows to unit length. For counts of words or genes.
     */
    TFIDF,
    /**
     * Each attribute as its place u in the training range, and as 1 − u. The range leaves out stray
     * values, and a later row may lie beyond it. For tables in mixed units; it makes sparse rows
     * dense.
     */
    RANGE,
    /**
     * TFIDF for sparse counts, RANGE for mixed units, and NONE for attributes of one kind; only a
     * linear scale where atoms must add up. The model's summary says which, and why.
     */
    AUTO;

    @Override
    public String toString() {
      return Choices.word(this);
    }
  }

  /** What stands in for the data during the fit. */
  public enum Compression {
    /** The cheaper of {@link #ADAPTIVE} and {@link #NONE}. */
    AUTO,
    /** A sample of the rows, projected on directions that are found from the data. */
    ADAPTIVE,
    /** Wang and Li's dual random projection. */
    GAUSSIAN,
    NONE;

    @Override
    public String toString() {
      return Choices.word(this);
    }
  }

  /** How codes and atoms are improved. All but the first run as published. */
  public enum Solver {
    /** Coordinate descent (HALS) with extrapolation. */
    COORDINATE,
    /**
     * Wang and Li's: least angle regression for the codes, and a multiplicative rule for the atoms.
     */
    LARS,
    /** Lee and Seung's multiplicative rules. */
    MULTIPLICATIVE,
    /** Lawson and Hanson's nonnegative least squares. */
    ACTIVE_SET,
    /** Lin's projected gradient. */
    PROJECTED_GRADIENT;

    @Override
    public String toString() {
      return Choices.word(this);
    }
  }

  /** What happens to an attribute with negative training values. */
  public enum Negative {
    /** It becomes two columns: its positive part and its negative part. */
    SPLIT,
    /** It stays as it is, and no atom can explain its negative values. */
    KEEP,
    /** The fit is refused. */
    ERROR,
    /** KEEP where anything is signed or a dictionary is given, and otherwise SPLIT. */
    AUTO;

    @Override
    public String toString() {
      return Choices.word(this);
    }
  }

  /** What a zero stands for, and so an entry that a sparse row does not list. */
  public enum Zeros {
    /** The value 0. */
    OBSERVED,
    /** A gap, as in a table of ratings. Sparse rows stay sparse. */
    MISSING;

    @Override
    public String toString() {
      return Choices.word(this);
    }
  }

  /** How a row is compared with its rebuild. */
  public enum Loss {
    /** KL for counts on a known dictionary of distributions, and otherwise SQUARED. */
    AUTO,

    /** The squared error, with the penalties of J. */
    SQUARED,
    /**
     * The generalised Kullback–Leibler divergence, for counts with Poisson noise. Penalties,
     * scales, signs and the papers' solvers are refused.
     */
    KL;

    @Override
    public String toString() {
      return Choices.word(this);
    }
  }

  /** Which atoms of a known dictionary a row's code may use. */
  public enum Select {
    /** Only those that the row's data supports. */
    AUTO,
    /** All that lower the loss. */
    NONE;

    @Override
    public String toString() {
      return Choices.word(this);
    }
  }

  /** What may be negative. */
  public enum Signed {
    NONE,
    ATOMS,
    CODES,
    BOTH,
    /** ATOMS for patches, and otherwise NONE. */
    AUTO;

    @Override
    public String toString() {
      return Choices.word(this);
    }
  }

  private final Settings settings;
  private final @Nullable Table initialAtoms;
  private final @Nullable Atoms dictionary;

  private Options(Builder builder) {
    settings = builder.settings.requireConsistent();
    initialAtoms = builder.initialAtoms;
    dictionary = builder.dictionary;
    given().requireConsistent(settings);
  }

  /** Starts from the defaults. */
  public static Builder builder() {
    return new Builder();
  }

  Settings settings() {
    return settings;
  }

  Given given() {
    return new Given(initialAtoms, dictionary == null ? null : dictionary.table());
  }

  int threads() {
    return settings.get(Setting.THREADS);
  }

  @Override
  public String toString() {
    return settings.toMap().toString();
  }

  /** Collects options. A value out of range throws an {@link IllegalArgumentException} at once. */
  public static final class Builder {
    private Settings settings = Settings.DEFAULTS;
    private @Nullable Table initialAtoms;
    private @Nullable Atoms dictionary;

    private Builder() {}

    /**
     * The number of atoms to learn, and so of values in a code. The default, 0, takes 25, but at
     * most one more than there are attributes, fewer than there are rows, and none that no row
     * uses. With initial atoms it takes those.
     */
    public Builder atoms(int count) {
      return with(Setting.ATOMS, count);
    }

    /** Takes the number of atoms that {@link Cnsc#sweep} chooses, in place of {@link #atoms}. */
    public Builder bestAtoms() {
      return with(Setting.ATOMS, Setting.BEST_ATOMS);
    }

    /**
     * How strongly codes are pushed to zero, read as {@link #sparsityAs} says. 0 is plain NMF, and
     * the default is 0.01, but 0.3 for a {@link #patch} and 0 for {@link #pure} atoms.
     */
    public Builder sparsity(double sparsity) {
      return with(Setting.SPARSITY, sparsity);
    }

    /** How to read the sparsity. The default is {@link SparsityAs#RELATIVE}. */
    public Builder sparsityAs(SparsityAs meaning) {
      return choose(Setting.SPARSITY_AS, meaning);
    }

    /** What the fit and the codes minimise. The default is {@link Loss#AUTO}. */
    public Builder loss(Loss loss) {
      return choose(Setting.LOSS, loss);
    }

    /**
     * What to scale, in the training rows and in every later one. The default is {@link
     * Scale#AUTO}.
     */
    public Builder scale(Scale scale) {
      return choose(Setting.SCALE, scale);
    }

    /** What stands in for the data during the fit. The default is {@link Compression#AUTO}. */
    public Builder compression(Compression compression) {
      return choose(Setting.COMPRESSION, compression);
    }

    /**
     * For {@link Compression#GAUSSIAN}: the projected attributes (kd) and rows (kn). 0 leaves a
     * side whole, and both defaults are 500.
     */
    public Builder projections(int attributes, int rows) {
      return with(Setting.KD, attributes).with(Setting.KN, rows);
    }

    /**
     * For {@link Compression#ADAPTIVE}: the directions kept. The default, 0, takes 16 to 31 more
     * than there are atoms, and from 128 atoms on a fixed number.
     */
    public Builder sketchWidth(int width) {
      return with(Setting.SKETCH_WIDTH, width);
    }

    /** How codes and atoms are improved. The default is {@link Solver#COORDINATE}, the fastest. */
    public Builder solver(Solver solver) {
      return choose(Setting.SOLVER, solver);
    }

    /**
     * The most iterations of one start, in all its stages. With 0, the initial atoms are the model.
     * The default is 200, but 30 for a {@link #patch} and 500 under the loss KL.
     */
    public Builder iterations(int most) {
      return with(Setting.ITERATIONS, most);
    }

    /**
     * The fit stops when the last third of its iterations has lowered the loss by less than this
     * share. 0 never stops early, and the default is 0.004, but 0.001 in a sweep and 0.0004 for the
     * papers' solvers.
     */
    public Builder tolerance(double tolerance) {
      return with(Setting.TOLERANCE, tolerance);
    }

    /** The seed of all random choices. The default is 1. */
    public Builder seed(long seed) {
      return with(Setting.SEED, seed);
    }

    /**
     * The threads of the fit and of {@link Model#encode(Rows)}, which never change a result. The
     * default, 0, uses all cores.
     */
    public Builder threads(int count) {
      return with(Setting.THREADS, count);
    }

    /** What happens to negative training values. The default is {@link Negative#AUTO}. */
    public Builder negative(Negative negative) {
      return choose(Setting.NEGATIVE, negative);
    }

    /**
     * What a zero stands for, in the training rows and in every later one. The default is {@link
     * Zeros#OBSERVED}.
     */
    public Builder zeros(Zeros meaning) {
      return choose(Setting.ZEROS, meaning);
    }

    /**
     * What may be negative; if anything may, no attribute is split. The default is {@link
     * Signed#AUTO}.
     */
    public Builder signed(Signed signed) {
      return choose(Setting.SIGNED, signed);
    }

    /**
     * Adds μ Σ|F| to J, with μ = this × ‖X‖² / (r √d), to push the atoms' entries to zero. The
     * default is 0.
     */
    public Builder atomSparsity(double sparsity) {
      return with(Setting.ATOM_SPARSITY, sparsity);
    }

    /**
     * The first atoms to start from, one in each row, in the data's units and at any length. They
     * are copied. By default there are none.
     */
    public Builder initialAtoms(double[][] atoms) {
      return startFrom(Rows.of(Arrays.stream(atoms).map(double[]::clone).toArray(double[][]::new)));
    }

    /**
     * {@link #initialAtoms} as rows, which are not copied. If they and the data have names, those
     * match the columns.
     */
    public Builder startFrom(Rows atoms) {
      initialAtoms = atoms.table();
      return this;
    }

    /** The initial atoms that must not move, counted from 0. By default all may. */
    public Builder fixedAtoms(int... indices) {
      return with(
          Setting.FIXED,
          Arrays.stream(indices)
              .mapToObj(j -> String.valueOf(j + 1))
              .collect(Collectors.joining(",")));
    }

    /**
     * Known atoms, in the data's own units, which stay fixed and keep their names. They are the
     * whole dictionary but for {@link #extraAtoms}, whatever {@link #atoms} says. The scale must be
     * NONE, ATTRIBUTES or ROWS, and λ follows each row's own length. By default there are none.
     */
    public Builder dictionary(Atoms known) {
      dictionary = known;
      return this;
    }

    /** Which atoms of the {@link #dictionary} a row may use. The default is {@link Select#AUTO}. */
    public Builder select(Select rule) {
      return choose(Setting.SELECT, rule);
    }

    /** Whether ids are left out of labelled rows. The default is {@link Guess#AUTO}. */
    public Builder ids(Guess rule) {
      return with(Setting.IDS, rule);
    }

    /** Whether a row of totals is left out. The default is {@link Guess#AUTO}. */
    public Builder totals(Guess rule) {
      return with(Setting.TOTALS, rule);
    }

    /**
     * Whether the atoms are the medians of the {@link #restarts}' matched atoms, and not the best
     * start's. By default they are not.
     */
    public Builder consensus(boolean medians) {
      return with(Setting.CONSENSUS, medians);
    }

    /**
     * Whether to prefer the atoms that lie closest around the rows, for unmixing. By default none
     * are preferred.
     */
    public Builder pure(boolean closest) {
      return with(Setting.PURE, closest);
    }

    /**
     * The side of the patches that atoms are learned from, if rows are images. The default, 0,
     * takes whole rows.
     */
    public Builder patch(int side) {
      return with(Setting.PATCH, side);
    }

    /** The images' shape, for a {@link #patch}. By default the rows tell it. */
    public Builder image(int width, int height) {
      return with(Setting.IMAGE, width + "x" + height);
    }

    /**
     * The cells along each side of the grid on which patches' codes are pooled. The default is 4.
     */
    public Builder pool(int cells) {
      return with(Setting.POOL, cells);
    }

    /**
     * The standard deviation of the noise that rebuilding takes out of an image. By default it is
     * estimated for each one.
     */
    public Builder noise(double level) {
      return with(Setting.NOISE, String.valueOf(level));
    }

    /** The number of atoms to learn beside those of the {@link #dictionary}. The default is 0. */
    public Builder extraAtoms(int count) {
      return with(Setting.EXTRA_ATOMS, count);
    }

    /** What the model's codes measure. The default is {@link Units#AUTO}. */
    public Builder units(Units units) {
      return with(Setting.UNITS, units);
    }

    /** How learned atoms are named. The default is {@link Names#AUTO}. */
    public Builder names(Names names) {
      return with(Setting.NAMES, names);
    }

    /**
     * What the model does about attributes that later data lacks; MISSING also drops those of a
     * {@link #dictionary} that the training rows lack. The default is {@link Absent#AUTO}.
     */
    public Builder absent(Absent absent) {
      return with(Setting.ABSENT, absent);
    }

    /**
     * The number of starts, of which the best is kept. The default is 1, or 10 for a {@link
     * #consensus}; more than one give {@link Model#stability}.
     */
    public Builder restarts(int count) {
      return with(Setting.RESTARTS, count);
    }

    /**
     * For {@link Rows#inPasses}: about how many rows to hold. The default, 0, takes what fits in 64
     * MB, but 5 to 20 for each atom.
     */
    public Builder sampleRows(int count) {
      return with(Setting.SAMPLE_ROWS, count);
    }

    /**
     * Sets options from text, by their names on the command line, such as {@code atom-sparsity}. It
     * takes what {@link Model#options} gives.
     */
    public Builder set(Map<String, String> texts) {
      texts.forEach((name, text) -> settings = settings.withText(Setting.named(name), text));
      return this;
    }

    /** Throws an {@link IllegalArgumentException} if two options contradict each other. */
    public Options build() {
      return new Options(this);
    }

    private Builder choose(Setting<?> setting, Enum<?> choice) {
      return set(Map.of(setting.name(), Choices.word(choice)));
    }

    private <T> Builder with(Setting<T> setting, T value) {
      settings = settings.with(setting, value);
      return this;
    }
  }
}
