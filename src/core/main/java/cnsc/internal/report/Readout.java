package cnsc.internal.report;

import cnsc.Description;
import cnsc.Units;
import cnsc.internal.linalg.Vectors;
import cnsc.internal.loss.Dictionary;
import cnsc.spi.Choices.Scale;
import cnsc.spi.Naming;
import cnsc.spi.Refusal;
import cnsc.spi.Setting;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * What a model's codes measure, and what its atoms are called.
 *
 * @param units never AUTO
 * @param knownNames those of the known atoms, which come first
 * @param knownLengths their lengths as they were given, on the scaled attributes
 * @param topWords what each atom's name ends in, or none; they are saved, so that an update keeps
 *     them
 * @param traits each atom's description as it was measured on a table; none for other data
 */
public record Readout(
    Units units,
    List<String> knownNames,
    double[] knownLengths,
    List<String> topWords,
    List<Description> traits) {
  /** Codes as lengths and atoms by number, as in a file without this section. */
  public static final Readout PLAIN =
      new Readout(Units.LENGTHS, List.of(), new double[0], List.of(), List.of());

  /** Two traits keep a name fit for a column's header, and a third tells like atoms apart. */
  private static final int WORDS = 2;

  public boolean isPlain() {
    return units == Units.LENGTHS && topWords.isEmpty() && knownNames.isEmpty();
  }

  /** In other units; AUTO changes nothing. */
  public Readout with(Units other, Dictionary dictionary) {
    if (other == Units.AMOUNTS) {
      requireLinear(dictionary.preparation().scale(), Setting.UNITS);
    }
    return other == Units.AUTO
        ? this
        : new Readout(other, knownNames, knownLengths, topWords, traits);
  }

  public Readout withTraits(List<Description> measured) {
    return new Readout(units, knownNames, knownLengths, topWords, measured);
  }

  /** What each atom stands for: its traits in a table, and otherwise its own top attributes. */
  public List<Description> descriptions(Dictionary dictionary) {
    if (!traits.isEmpty()) {
      return traits;
    }
    Ranking ranking = Ranking.of(dictionary);
    List<String> names = dictionary.preparation().columnNames();
    return IntStream.range(0, dictionary.size())
        .mapToObj(j -> ranking.describe(dictionary.onAttributes(j), names))
        .toList();
  }

  /** What an atom says, in any order. Atoms that say the same could not be told apart by name. */
  public static Set<String> gist(Description atom) {
    return Set.copyOf(words(atom, WORDS + 1));
  }

  /** Names and labels stay whole, with _ for their spaces. */
  private static List<String> words(Description atom, int most) {
    return atom.traits().stream().limit(most).map(trait -> "_" + joined(trait.word())).toList();
  }

  public Readout withTopNames(Dictionary dictionary) {
    if (!topWords.isEmpty()) {
      return this;
    }
    Set<Set<String>> taken = new HashSet<>();
    List<String> endings = new ArrayList<>();
    for (Description atom : descriptions(dictionary)) {
      boolean isNew = taken.add(Set.copyOf(words(atom, WORDS)));
      endings.add(String.join("", words(atom, isNew ? WORDS : WORDS + 1)));
    }
    return new Readout(units, knownNames, knownLengths, endings, traits);
  }

  /** Codes as shares, of atoms that are named by their class and their number in it: corn_1. */
  public Readout byClass(List<String> classes, boolean withTraits, Dictionary dictionary) {
    List<String> endings = withTopNames(dictionary).topWords;
    Map<String, Integer> counts = new HashMap<>();
    Set<String> taken = new HashSet<>();
    List<String> names = new ArrayList<>();
    for (int j = 0; j < classes.size(); j++) {
      String stem = joined(classes.get(j)) + "_" + counts.merge(classes.get(j), 1, Integer::sum);
      names.add(Naming.unique(stem + (withTraits ? endings.get(j) : ""), taken));
    }
    return new Readout(Units.SHARES, names, Vectors.ones(names.size()), List.of(), traits);
  }

  private static String joined(String words) {
    return words.replaceAll("[\\p{Z}\\p{Cc}]+", "_");
  }

  public Readout withoutTopNames() {
    return new Readout(units, knownNames, knownLengths, List.of(), traits);
  }

  public List<String> names(int atoms) {
    Set<String> taken = new HashSet<>(knownNames);
    List<String> numbered = Naming.atoms(atoms);
    List<String> names = new ArrayList<>(knownNames.subList(0, Math.min(atoms, knownNames.size())));
    for (int j = names.size(); j < atoms; j++) {
      names.add(
          Naming.unique(numbered.get(j) + (topWords.isEmpty() ? "" : topWords.get(j)), taken));
    }
    return List.copyOf(names);
  }

  /** For each atom, the code's value that a length of 1 makes. */
  public double[] perLength(Dictionary dictionary) {
    double[] factors = Vectors.ones(dictionary.size());
    if (units != Units.LENGTHS) {
      for (int j = 0; j < factors.length; j++) {
        factors[j] =
            j < knownLengths.length
                ? 1 / knownLengths[j]
                : Arrays.stream(dictionary.inDataUnits(j)).map(Math::abs).sum();
      }
    }
    return factors;
  }

  /**
   * Refuses a scale under which atoms do not add up in the data's units, which {@code asker} needs.
   */
  public static void requireLinear(Scale scale, Setting<?> asker) {
    if (scale != Scale.AUTO && !scale.isLinear()) {
      throw Refusal.format(
          "The option %s needs atoms that add up in the data's units, which the scale %s undoes:"
              + " fit with %s and the default %s, or with none, attributes or rows.",
          asker, scale, asker, Setting.SCALE);
    }
  }
}
