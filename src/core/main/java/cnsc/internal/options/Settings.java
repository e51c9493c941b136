package cnsc.internal.options;

import cnsc.Options.Signed;
import cnsc.Options.Solver;
import cnsc.Options.SparsityAs;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;

/** A value for each option. Immutable. */
public final class Settings {
  public static final Settings DEFAULTS = new Settings(Map.of());

  private final Map<Setting<?>, Object> values;

  private Settings(Map<Setting<?>, Object> values) {
    this.values = values;
  }

  /** The inverse of {@link #toMap}. Absent options keep their defaults. */
  public static Settings fromMap(Map<String, String> texts) {
    Settings settings = DEFAULTS;
    for (Map.Entry<String, String> entry : texts.entrySet()) {
      settings = settings.withText(named(entry.getKey()), entry.getValue());
    }
    return settings;
  }

  public <T> T get(Setting<T> setting) {
    return setting.type().cast(values.getOrDefault(setting, setting.byDefault()));
  }

  public <T> String text(Setting<T> setting) {
    return setting.format(get(setting));
  }

  public <T> Settings with(Setting<T> setting, T value) {
    Map<Setting<?>, Object> changed = new HashMap<>(values);
    changed.put(setting, setting.require(value));
    return new Settings(changed);
  }

  public <T> Settings withText(Setting<T> setting, String text) {
    return with(setting, setting.parse(text));
  }

  /** Each option's value as text, by name. */
  public Map<String, String> toMap() {
    Map<String, String> texts = new LinkedHashMap<>();
    for (Setting<?> setting : Setting.ALL) {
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

  /** Which atoms must not move, given how many initial ones there are. */
  public boolean[] fixedAtoms(int given) {
    boolean[] fixed = new boolean[get(Setting.ATOMS)];
    String list = get(Setting.FIXED).replace("first", "1").replace("last", String.valueOf(given));
    if (list.isBlank()) {
      return fixed;
    }
    int[] atoms =
        NumberList.parse(list)
            .filter(numbers -> numbers[numbers.length - 1] <= given)
            .orElseThrow(
                () ->
                    new IllegalArgumentException(
                        "The range (-fixed) '"
                            + get(Setting.FIXED)
                            + "' does not suit "
                            + given
                            + " initial atoms: give the atoms, and write it like first-3,5."));
    Arrays.stream(atoms).forEach(atom -> fixed[atom - 1] = true);
    return fixed;
  }

  /** Returns these settings, or throws if two of them contradict each other. */
  public Settings requireConsistent() {
    Solver solver = get(Setting.SOLVER);
    boolean multipliesCodes = solver == Solver.MULTIPLICATIVE;
    boolean multipliesAtoms = multipliesCodes || solver == Solver.LARS;
    if ((signedAtoms() && multipliesAtoms) || (signedCodes() && multipliesCodes)) {
      throw new IllegalArgumentException(
          "The solver "
              + solver
              + " cannot honour -signed "
              + get(Setting.SIGNED)
              + ", since a multiplicative rule never changes a sign: use the solver coordinate.");
    }
    if (get(Setting.ATOM_SPARSITY) > 0 && !multipliesAtoms && solver != Solver.COORDINATE) {
      throw new IllegalArgumentException(
          "The solver "
              + solver
              + " cannot honour -atom-sparsity: use coordinate, lars or multiplicative.");
    }
    double sparsity = get(Setting.SPARSITY);
    if (get(Setting.SPARSITY_AS) == SparsityAs.DENSITY && (sparsity == 0 || sparsity > 1)) {
      throw new IllegalArgumentException(
          "As a density, "
              + Setting.SPARSITY
              + " must be above 0 and at most 1, not "
              + sparsity
              + ".");
    }
    return this;
  }

  private static Setting<?> named(String name) {
    for (Setting<?> setting : Setting.ALL) {
      if (setting.name().equals(name)) {
        return setting;
      }
    }
    throw new IllegalArgumentException(
        "There is no option '" + name + "': use one of " + DEFAULTS.toMap().keySet() + ".");
  }
}
