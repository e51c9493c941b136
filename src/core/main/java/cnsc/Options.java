package cnsc;

import cnsc.internal.data.ArrayTable;
import cnsc.internal.data.Table;
import cnsc.internal.options.Setting;
import cnsc.internal.options.Settings;
import java.util.Arrays;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** How to fit. Immutable; docs/options.md explains each option and gives its default. */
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
      return Setting.word(this);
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
    LOG_ROWS;

    @Override
    public String toString() {
      return Setting.word(this);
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
      return Setting.word(this);
    }
  }

  /** How codes and atoms are improved. All but the first run as published. */
  public enum Solver {
    COORDINATE,
    LARS,
    MULTIPLICATIVE,
    ACTIVE_SET,
    PROJECTED_GRADIENT;

    @Override
    public String toString() {
      return Setting.word(this);
    }
  }

  /** What happens to an attribute with negative training values. */
  public enum Negative {
    /** It becomes two columns: its positive part and its negative part. */
    SPLIT,
    KEEP,
    ERROR;

    @Override
    public String toString() {
      return Setting.word(this);
    }
  }

  /** What may be negative. */
  public enum Signed {
    NONE,
    ATOMS,
    CODES,
    BOTH;

    @Override
    public String toString() {
      return Setting.word(this);
    }
  }

  private final Settings settings;
  private final @Nullable Table initialAtoms;

  private Options(Builder builder) {
    settings = builder.settings.requireConsistent();
    initialAtoms = builder.initialAtoms;
  }

  /** Starts from the defaults. */
  public static Builder builder() {
    return new Builder();
  }

  Settings settings() {
    return settings;
  }

  @Nullable Table initialAtoms() {
    return initialAtoms;
  }

  @Override
  public String toString() {
    return settings.toMap().toString();
  }

  /** Collects options. A value out of range throws an {@link IllegalArgumentException} at once. */
  public static final class Builder {
    private Settings settings = Settings.DEFAULTS;
    private @Nullable Table initialAtoms;

    private Builder() {}

    public Builder atoms(int count) {
      return with(Setting.ATOMS, count);
    }

    public Builder sparsity(double sparsity) {
      return with(Setting.SPARSITY, sparsity);
    }

    public Builder sparsityAs(SparsityAs meaning) {
      return with(Setting.SPARSITY_AS, meaning);
    }

    public Builder scale(Scale scale) {
      return with(Setting.SCALE, scale);
    }

    public Builder compression(Compression compression) {
      return with(Setting.COMPRESSION, compression);
    }

    /** The Gaussian projections' k_d and k_n; 0 leaves a side whole. */
    public Builder projections(int attributes, int rows) {
      return with(Setting.KD, attributes).with(Setting.KN, rows);
    }

    /** The adaptive sketch's k; 0 chooses it from the number of atoms. */
    public Builder sketchWidth(int width) {
      return with(Setting.SKETCH_WIDTH, width);
    }

    public Builder solver(Solver solver) {
      return with(Setting.SOLVER, solver);
    }

    /** The most iterations. With 0, the initial atoms are the model. */
    public Builder iterations(int most) {
      return with(Setting.ITERATIONS, most);
    }

    public Builder tolerance(double tolerance) {
      return with(Setting.TOLERANCE, tolerance);
    }

    public Builder seed(long seed) {
      return with(Setting.SEED, seed);
    }

    /** 0 uses all cores. */
    public Builder threads(int count) {
      return with(Setting.THREADS, count);
    }

    public Builder negative(Negative negative) {
      return with(Setting.NEGATIVE, negative);
    }

    public Builder signed(Signed signed) {
      return with(Setting.SIGNED, signed);
    }

    public Builder atomSparsity(double sparsity) {
      return with(Setting.ATOM_SPARSITY, sparsity);
    }

    /** The first atoms to start from, one in each row, at any length. They are copied. */
    public Builder initialAtoms(double[][] atoms) {
      initialAtoms =
          new ArrayTable(Arrays.stream(atoms).map(double[]::clone).toArray(double[][]::new));
      return this;
    }

    /** The initial atoms that must not move, counted from 0. */
    public Builder fixedAtoms(int... indices) {
      return with(
          Setting.FIXED,
          Arrays.stream(indices)
              .mapToObj(j -> String.valueOf(j + 1))
              .collect(Collectors.joining(",")));
    }

    /** The number of starts, of which the best is kept. */
    public Builder restarts(int count) {
      return with(Setting.RESTARTS, count);
    }

    /** Throws an {@link IllegalArgumentException} if two options contradict each other. */
    public Options build() {
      return new Options(this);
    }

    private <T> Builder with(Setting<T> setting, T value) {
      settings = settings.with(setting, value);
      return this;
    }
  }
}
