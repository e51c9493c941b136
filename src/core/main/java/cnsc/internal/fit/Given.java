package cnsc.internal.fit;

import cnsc.Names;
import cnsc.Units;
import cnsc.internal.loss.Dictionary;
import cnsc.internal.options.ScaleGoal;
import cnsc.internal.options.Settings;
import cnsc.internal.prepare.NamedAtoms;
import cnsc.internal.report.Readout;
import cnsc.spi.Message;
import cnsc.spi.Setting;
import cnsc.spi.Table;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The atoms that the user brings to a fit: initial ones, known ones, or neither. */
public record Given(@Nullable Table initial, @Nullable NamedAtoms dictionary) {
  public static final Given NOTHING = new Given(null, null);

  /**
   * The options with a number of atoms, and as these atoms and the units change them, for so many
   * rows of these attributes.
   */
  public Settings settings(Settings options, List<String> attributes, int width, long rows) {
    Units units = options.get(Setting.UNITS);
    if (units == Units.AMOUNTS) {
      Readout.requireLinear(options.get(Setting.SCALE), Setting.UNITS);
    }
    if (dictionary != null) {
      return KnownAtoms.settings(options, dictionary.facing(attributes, width).size());
    }
    // Initial atoms with a second column for the attributes were learned under the scale range.
    ScaleGoal goal =
        initial != null && initial.width() < 2 * width
            ? ScaleGoal.UNCHANGED
            : units == Units.AMOUNTS || units == Units.SHARES
                ? ScaleGoal.SUMS
                : options.get(ScaleGoal.SETTING);
    return options
        .with(ScaleGoal.SETTING, goal)
        .withDefault(
            Setting.ATOMS,
            initial != null && initial.size() > 0 ? initial.size() : atomsFor(width, rows));
  }

  /**
   * d + 1 atoms are the corners of a simplex around rows of d attributes, and as many atoms as rows
   * would only copy those.
   */
  private static int atomsFor(int width, long rows) {
    return (int) Math.max(1, Math.min(Setting.USUAL_ATOMS, Math.min(width + 1L, rows - 1)));
  }

  /** Why auto has taken so many atoms, for the summary. */
  String reasonFor(int atoms, int width, long rows) {
    if (dictionary != null || initial != null) {
      return "so many were given";
    }
    if (atoms < atomsFor(width, rows)) {
      return "the rows use no more";
    }
    return atoms == Setting.USUAL_ATOMS
        ? "the data can carry the usual number"
        : atoms > width ? "that is one more than the attributes" : "the rows are so few";
  }

  /** The given atoms, as unit vectors over the prepared columns. */
  float[][] atoms(Training training, Settings settings, Consumer<Message> warn) {
    if (dictionary != null) {
      return KnownAtoms.of(dictionary, training.rows(), settings).prepared();
    }
    return initial == null
        ? new float[0][]
        : InitialAtoms.read(initial, training.rows().preparation(), settings, warn);
  }

  Readout readout(Training training, Dictionary fitted, Settings settings) {
    Readout readout = Readout.PLAIN;
    if (dictionary != null) {
      KnownAtoms known = KnownAtoms.of(dictionary, training.rows(), settings);
      readout = new Readout(Units.AMOUNTS, known.names(), known.lengths(), List.of());
    }
    readout = readout.with(settings.get(Setting.UNITS), fitted);
    return settings.get(Setting.NAMES) == Names.TOP ? readout.withTopNames(fitted) : readout;
  }
}
