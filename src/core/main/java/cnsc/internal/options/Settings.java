package cnsc.internal.options;

import cnsc.Units;
import cnsc.spi.Choices.Compression;
import cnsc.spi.Choices.Loss;
import cnsc.spi.Choices.Negative;
import cnsc.spi.Choices.Scale;
import cnsc.spi.Choices.Signed;
import cnsc.spi.Choices.Solver;
import cnsc.spi.Choices.SparsityAs;
import cnsc.spi.Choices.Zeros;
import cnsc.spi.NumberList;
import cnsc.spi.Refusal;
import cnsc.spi.Setting;
import java.io.Serializable;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;

/** A value for each option. Immutable. */
public record Settings(Map<String, Object> values) implements Serializable {
  public static final Settings DEFAULTS = new Settings(Map.of());

  /** The starts of a consensus for which the user names none; more change the medians little. */
  private static final int CONSENSUS_STARTS = 10;

  /** Whether the option was given a value, even its default. The word auto leaves it open. */
  public boolean has(Setting<?> setting) {
    return values.containsKey(setting.name()) && !text(setting).equals("auto");
  }

  public <T> T get(Setting<T> setting) {
    return setting.type().cast(values.getOrDefault(setting.name(), setting.byDefault()));
  }

  public <T> String text(Setting<T> setting) {
    return setting.format(get(setting));
  }

  public <T> Settings with(Setting<T> setting, T value) {
    Map<String, Object> changed = new HashMap<>(values);
    changed.put(setting.name(), setting.require(value));
    return new Settings(Collections.unmodifiableMap(changed));
  }

  /** With a value for an option, unless it was given one. */
  public <T> Settings withDefault(Setting<T> setting, T value) {
    return has(setting) ? this : with(setting, value);
  }

  /**
   * With what other options imply: a consensus needs several starts, and unmixing wants shares that
   * no penalty has shrunk.
   */
  public Settings withImplied() {
    Settings implied =
        get(Setting.CONSENSUS) && get(Setting.RESTARTS) == 1
            ? with(Setting.RESTARTS, CONSENSUS_STARTS)
            : this;
    return get(Setting.PURE) ? implied.unlessChanged(Setting.SPARSITY, 0.0) : implied;
  }

  /**
   * With a value for an option that stands at its default. Some hosts pass every default on, so
   * only the value tells whether the user has chosen it.
   */
  public <T> Settings unlessChanged(Setting<T> setting, T value) {
    boolean read =
        setting.equals(Setting.SPARSITY) && get(Setting.SPARSITY_AS) != SparsityAs.RELATIVE;
    return !read && get(setting).equals(setting.byDefault()) ? with(setting, value) : this;
  }

  public <T> Settings withText(Setting<T> setting, String text) {
    return with(setting, setting.parse(text));
  }

  /** Each option's value as text, by name. */
  public Map<String, String> toMap() {
    Map<String, String> texts = new LinkedHashMap<>();
    for (Setting<?> setting : Setting.IN_PASSES) {
      texts.put(setting.name(), text(setting));
    }
    return texts;
  }

  public boolean signedAtoms() {
    return get(Setting.SIGNED) == Signed.ATOMS || get(Setting.SIGNED) == Signed.BOTH;
  }

  public boolean signedCodes() {
    return get(Setting.SIGNED) == Signed.CODES || get(Setting.SIGNED) == Signed.BOTH;
  }

  public boolean zerosAreMissing() {
    return get(Setting.ZEROS) == Zeros.MISSING;
  }

  /** Whether the loss is that of counts. */
  public boolean isPoisson() {
    return get(Setting.LOSS) == Loss.KL;
  }

  /** Which atoms must not move, given how many initial ones there are. */
  public BitSet fixedAtoms(int given) {
    BitSet fixed = new BitSet();
    String list = get(Setting.FIXED).replace("first", "1").replace("last", String.valueOf(given));
    if (list.isBlank()) {
      return fixed;
    }
    NumberList.parse(list).stream()
        .flatMapToInt(Arrays::stream)
        .forEach(atom -> fixed.set(atom - 1));
    if (fixed.isEmpty() || fixed.length() > given) {
      throw Refusal.format(
          "The option %s '%s' does not suit %s initial atoms: give the atoms, and write it like"
              + " first-3,5.",
          Setting.FIXED, get(Setting.FIXED), given);
    }
    return fixed;
  }

  /** The sparsity, which is 0 under the loss kl: a penalty would only shrink its fit. */
  public double sparsity() {
    return isPoisson() ? 0 : get(Setting.SPARSITY);
  }

  /** Whether the other options allow any scale. */
  public boolean allowsScaling() {
    return !isPoisson() && !zerosAreMissing();
  }

  /**
   * What happens to negative values. Signs need no splitting, and the loss kl refuses them itself.
   */
  public Negative negative() {
    return get(Setting.SIGNED) == Signed.NONE && !isPoisson()
        ? get(Setting.NEGATIVE)
        : Negative.KEEP;
  }

  /** Returns these settings, or throws if two of them contradict each other. */
  public Settings requireConsistent() {
    Solver solver = get(Setting.SOLVER);
    boolean multipliesCodes = solver == Solver.MULTIPLICATIVE;
    boolean multipliesAtoms = multipliesCodes || solver == Solver.LARS;
    if ((signedAtoms() && multipliesAtoms) || (signedCodes() && multipliesCodes)) {
      throw Refusal.format(
          "The solver %s cannot honour %s %s, since a multiplicative rule never changes a sign: use"
              + " the solver coordinate.",
          solver, Setting.SIGNED, get(Setting.SIGNED));
    }
    if (get(Setting.ATOM_SPARSITY) > 0 && !multipliesAtoms && solver != Solver.COORDINATE) {
      throw Refusal.format(
          "The solver %s cannot honour %s: use coordinate, lars or multiplicative.",
          solver, Setting.ATOM_SPARSITY);
    }
    double sparsity = get(Setting.SPARSITY);
    if (get(Setting.SPARSITY_AS) == SparsityAs.DENSITY && (sparsity == 0 || sparsity > 1)) {
      throw Refusal.format(
          "As a density, %s must be above 0 and at most 1, not %s.", Setting.SPARSITY, sparsity);
    }
    if (get(Setting.PURE) && signedCodes()) {
      throw Refusal.format(
          "The option %s does not go with %s %s, as a mixture has no negative shares: change one of"
              + " them.",
          Setting.PURE, Setting.SIGNED, text(Setting.SIGNED));
    }
    if (isPoisson()) {
      requireCounts();
    }
    if (get(Setting.PATCH) > 0) {
      requirePatches();
    }
    if (zerosAreMissing()) {
      String cause = "it would fill in the zeros";
      refuse(Setting.SCALE, Scale.RANGE, Setting.ZEROS, cause);
      refuse(Setting.COMPRESSION, Compression.GAUSSIAN, Setting.ZEROS, cause);
      if (!isPoisson()) {
        requireDefault(Setting.SOLVER, Setting.ZEROS, "the papers' solvers read whole rows");
      }
    }
    return this;
  }

  private void requirePatches() {
    String cause = "each patch is normalised, and has both signs";
    if (get(Setting.SCALE) != Scale.NONE) {
      requireDefault(Setting.SCALE, Setting.PATCH, cause);
    }
    refuse(Setting.LOSS, Loss.KL, Setting.PATCH, cause);
    refuse(Setting.ZEROS, Zeros.MISSING, Setting.PATCH, cause);
    refuse(Setting.PURE, true, Setting.PATCH, cause);
    refuse(Setting.UNITS, Units.AMOUNTS, Setting.PATCH, cause);
    refuse(Setting.UNITS, Units.SHARES, Setting.PATCH, cause);
    if (signedCodes()) {
      requireDefault(
          Setting.SIGNED, Setting.PATCH, "codes of both signs would cancel when they are pooled");
    }
  }

  private void requireCounts() {
    if (get(Setting.SCALE) != Scale.NONE) {
      requireDefault(Setting.SCALE, Setting.LOSS, "scaled values are no counts");
    }
    requireDefault(Setting.SIGNED, Setting.LOSS, "a count's mean cannot be negative");
    if (get(Setting.SOLVER) != Solver.MULTIPLICATIVE) {
      requireDefault(Setting.SOLVER, Setting.LOSS, "that solver is for the squared error");
    }
    requireDefault(Setting.ATOM_SPARSITY, Setting.LOSS, "a penalty would only shrink the fit");
    refuse(
        Setting.SPARSITY_AS,
        SparsityAs.DENSITY,
        Setting.LOSS,
        "a penalty would only shrink the fit");
    refuse(
        Setting.COMPRESSION, Compression.GAUSSIAN, Setting.LOSS, "projected values are no counts");
    refuse(
        Setting.COMPRESSION, Compression.ADAPTIVE, Setting.LOSS, "projected values are no counts");
  }

  private <T> void requireDefault(Setting<T> option, Setting<?> other, String cause) {
    if (!get(option).equals(option.byDefault())) {
      refuse(option, get(option), other, cause);
    }
  }

  private <T> void refuse(Setting<T> option, T value, Setting<?> other, String cause) {
    if (get(option).equals(value)) {
      throw Refusal.format(
          "The option %s %s does not go with %s %s, as %s: change one of them.",
          option, text(option), other, text(other), cause);
    }
  }
}
