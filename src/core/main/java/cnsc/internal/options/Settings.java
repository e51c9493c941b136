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
import java.util.function.Predicate;

/** The options that were given, by name. Immutable. */
public record Settings(Map<String, Object> values) implements Serializable {
  public static final Settings DEFAULTS = new Settings(Map.of());

  /** The starts of a consensus for which the user names none; more change the medians little. */
  private static final int CONSENSUS_STARTS = 10;

  /** Whether the option was given a value, whichever it is. The word auto gives none. */
  public boolean has(Setting<?> setting) {
    return values.containsKey(setting.name());
  }

  /** The given value, or else the usual one. */
  public <T> T get(Setting<T> setting) {
    return setting.type().cast(values.getOrDefault(setting.name(), setting.byDefault()));
  }

  public <T> String text(Setting<T> setting) {
    return setting.format(get(setting));
  }

  public <T> Settings with(Setting<T> setting, T value) {
    return withText(setting, setting.format(setting.require(value)));
  }

  /** As if these options had not been given. */
  public Settings without(Setting<?>... options) {
    Map<String, Object> kept = new HashMap<>(values);
    Arrays.stream(options).forEach(option -> kept.remove(option.name()));
    return new Settings(Collections.unmodifiableMap(kept));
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
        get(Setting.CONSENSUS) ? withDefault(Setting.RESTARTS, CONSENSUS_STARTS) : this;
    return get(Setting.PURE) ? implied.withDefaultSparsity(0) : implied;
  }

  /** With a relative sparsity, unless one was given or the sparsity is read in another way. */
  public Settings withDefaultSparsity(double relative) {
    return get(Setting.SPARSITY_AS) == SparsityAs.RELATIVE
        ? withDefault(Setting.SPARSITY, relative)
        : this;
  }

  /** With an option as users write it. The word auto takes back a value that was given. */
  public Settings withText(Setting<?> setting, String text) {
    Map<String, Object> changed = new HashMap<>(values);
    if (setting.checked(text).equals(Setting.AUTO)) {
      changed.remove(setting.name());
    } else {
      changed.put(setting.name(), setting.parse(text));
    }
    return new Settings(Collections.unmodifiableMap(changed));
  }

  /** The value in use of each option, as text by name. */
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
    Negative given = get(Setting.NEGATIVE);
    boolean signed = get(Setting.SIGNED) != Signed.NONE;
    return isPoisson() || (signed && given == Negative.SPLIT) ? Negative.KEEP : given;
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
          "The option %s does not go with %s %s, because a mixture has no negative shares: change"
              + " one of them.",
          Setting.PURE, Setting.SIGNED, text(Setting.SIGNED));
    }
    if (get(Setting.SIGNED) != Signed.NONE) {
      refuse(Setting.NEGATIVE, Setting.SIGNED, "signs need no splitting", Negative.SPLIT::equals);
    }
    if (get(Setting.CONSENSUS)) {
      refuse(
          Setting.RESTARTS,
          Setting.CONSENSUS,
          "a median needs several starts",
          starts -> starts == 1);
    }
    if (isPoisson()) {
      requireCounts();
    }
    if (get(Setting.PATCH) > 0) {
      requirePatches();
    } else if (has(Setting.NOISE)) {
      throw Refusal.format(
          "The option %s is for denoising images: give %s too, or leave it out.",
          Setting.NOISE, Setting.PATCH);
    }
    if (zerosAreMissing()) {
      String cause = "it would fill in the zeros";
      refuse(Setting.SCALE, Setting.ZEROS, cause, Scale.RANGE::equals);
      refuse(Setting.COMPRESSION, Setting.ZEROS, cause, Compression.GAUSSIAN::equals);
      refuse(
          Setting.SOLVER,
          Setting.ZEROS,
          "the papers' solvers read whole rows",
          given -> given != Solver.COORDINATE && !isPoisson());
    }
    return this;
  }

  private void requirePatches() {
    Setting<?> patch = Setting.PATCH;
    String cause = "each patch is normalised, and has both signs";
    refuse(Setting.SCALE, patch, cause, scale -> scale != Scale.NONE);
    refuse(Setting.LOSS, patch, cause, Loss.KL::equals);
    refuse(Setting.ZEROS, patch, cause, Zeros.MISSING::equals);
    refuse(Setting.NEGATIVE, patch, cause, negative -> negative != Negative.KEEP);
    refuse(Setting.PURE, patch, cause, pure -> pure);
    refuse(Setting.UNITS, patch, cause, units -> units != Units.LENGTHS);
    refuse(Setting.SIGNED, patch, cause, Signed.NONE::equals);
    refuse(
        Setting.SIGNED,
        patch,
        "codes of both signs would cancel when they are pooled",
        signed -> signedCodes());
  }

  private void requireCounts() {
    Setting<?> loss = Setting.LOSS;
    refuse(Setting.SCALE, loss, "scaled values are not counts", scale -> scale != Scale.NONE);
    refuse(
        Setting.SIGNED, loss, "a count's mean cannot be negative", signed -> signed != Signed.NONE);
    refuse(
        Setting.SOLVER,
        loss,
        "that solver is for the squared error",
        solver -> solver != Solver.COORDINATE && solver != Solver.MULTIPLICATIVE);
    String shrinks = "a penalty would only shrink the fit";
    refuse(Setting.ATOM_SPARSITY, loss, shrinks, penalty -> penalty > 0);
    refuse(Setting.SPARSITY_AS, loss, shrinks, SparsityAs.DENSITY::equals);
    refuse(Setting.SPARSITY, loss, shrinks, penalty -> penalty > 0);
    refuse(
        Setting.COMPRESSION,
        loss,
        "projected values are not counts",
        compression -> compression != Compression.NONE);
  }

  /** Refuses an option that was given a value which conflicts with the other option. */
  private <T> void refuse(
      Setting<T> option, Setting<?> other, String cause, Predicate<T> conflicts) {
    if (has(option) && conflicts.test(get(option))) {
      throw Refusal.format(
          "The option %s %s does not go with %s %s, because %s: change one of them.",
          option, text(option), other, text(other), cause);
    }
  }
}
