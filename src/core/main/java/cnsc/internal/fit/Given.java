package cnsc.internal.fit;

import cnsc.Absent;
import cnsc.Schema;
import cnsc.Units;
import cnsc.internal.options.ScaleGoal;
import cnsc.internal.options.Settings;
import cnsc.internal.prepare.CountStep;
import cnsc.internal.prepare.NamedAtoms;
import cnsc.internal.report.Readout;
import cnsc.spi.Choices;
import cnsc.spi.Matching;
import cnsc.spi.Refusal;
import cnsc.spi.Setting;
import cnsc.spi.Source;
import cnsc.spi.Table;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The atoms that the user brings to a fit: initial ones, known ones, or neither. */
public record Given(@Nullable Table initial, @Nullable NamedAtoms dictionary) {
  public static final Given NOTHING = new Given(null, null);

  /** Throws if these atoms contradict each other or the options. */
  public void requireConsistent(Settings options) {
    if (dictionary != null && initial != null) {
      throw new Refusal(
          "Initial atoms do not go with ", Setting.DICTIONARY, ": give one of the two.");
    }
    if (dictionary == null && options.get(Setting.EXTRA_ATOMS) > 0) {
      throw new Refusal(
          "The option ", Setting.EXTRA_ATOMS, " needs ", Setting.DICTIONARY, ": give that too.");
    }
    if (dictionary != null) {
      requireSuit(dictionary, options);
    }
  }

  /** A dictionary's atoms may be its rows or its columns, which only the data will tell. */
  private static void requireSuit(NamedAtoms known, Settings options) {
    long beside = (long) options.get(Setting.ATOMS) - options.get(Setting.EXTRA_ATOMS);
    if (options.has(Setting.ATOMS) && beside != known.size() && beside != known.width()) {
      throw Refusal.format(
          "The option %s %s does not go with %s, which sets the number of atoms: leave it out, and"
              + " add atoms with %s.",
          Setting.ATOMS, options.text(Setting.ATOMS), Setting.DICTIONARY, Setting.EXTRA_ATOMS);
    }
    if (options.has(Setting.NEGATIVE) && options.get(Setting.NEGATIVE) == Choices.Negative.SPLIT) {
      throw Refusal.format(
          "The option %s split does not go with %s, whose attributes are whole: leave it out.",
          Setting.NEGATIVE, Setting.DICTIONARY);
    }
  }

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
   * A table's schema as a fit on these atoms codes it: attributes that a dictionary lacks pass
   * through, and those that the table lacks are added if they are zeros.
   */
  public Schema coded(Schema offered, Settings options) {
    return shared(offered).map(shared -> shared.coded(options)).orElse(offered);
  }

  /** The table in the columns that a fit on these atoms codes. */
  public Table coded(Table table, Settings options) {
    return dictionary == null
        ? table
        : matching(table.schema(), options).map(found -> found.table(table)).orElse(table);
  }

  /** The same for rows in passes. */
  public Source coded(Source source, Settings options) {
    return matching(source.schema(), options)
        .map(found -> ChangedSource.through(source, found.schema(), found::table))
        .orElse(source);
  }

  /** How a table's columns become the coded ones, unless they are those already. */
  private Optional<Matching> matching(Schema offered, Settings options) {
    Schema wanted = coded(offered, options);
    return wanted.columnNames().equals(offered.columnNames())
        ? Optional.empty()
        : Optional.of(
            Matching.of(
                Schema.ofNumbers(offered.width(), offered.columnNames()), wanted, Absent.ZERO));
  }

  /** Counts on a dictionary may have a few negative values, which are taken for 0. */
  Sample clipped(Sample sample, Settings settings) {
    if (dictionary == null || !settings.isPoisson()) {
      return sample;
    }
    Table rows = CountStep.withoutFewNegatives(sample.rows());
    Sample.Origin origin = sample.origin();
    if (origin == null) {
      return Sample.whole(rows);
    }
    Source all =
        ChangedSource.through(
            origin.source(), origin.source().schema(), CountStep::withoutFewNegatives);
    return new Sample(rows, new Sample.Origin(all, origin.survey()));
  }

  /** How a table meets the dictionary, if there is one and both have names. */
  Optional<SharedAttributes> shared(Schema table) {
    return dictionary != null && table.hasNames() && !dictionary.attributes().isEmpty()
        ? Optional.of(SharedAttributes.of(table, dictionary))
        : Optional.empty();
  }

  /**
   * d + 1 atoms are the corners of a simplex around rows of d attributes, and as many atoms as rows
   * would only copy those.
   */
  private static int atomsFor(int width, long rows) {
    return (int) Math.max(1, Math.min(Setting.USUAL_ATOMS, Math.min(width + 1L, rows - 1)));
  }
}
