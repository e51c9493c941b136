package cnsc.internal.report;

import cnsc.Options.Scale;
import cnsc.Units;
import cnsc.internal.linalg.Vectors;
import cnsc.internal.loss.Dictionary;
import cnsc.internal.options.Refusal;
import cnsc.internal.options.Setting;
import cnsc.internal.prepare.Scaling;
import cnsc.internal.support.Naming;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * What a model's codes measure, and what its atoms are called.
 *
 * @param units never AUTO
 * @param knownNames those of the known atoms, which come first
 * @param knownLengths their lengths as they were given, on the scaled attributes
 * @param topWords what each atom's name ends in, or none; they are saved, so that an update keeps
 *     them
 */
public record Readout(
    Units units, List<String> knownNames, double[] knownLengths, List<String> topWords) {
  /** That of every model of release 1. */
  public static final Readout PLAIN =
      new Readout(Units.LENGTHS, List.of(), new double[0], List.of());

  private static final int WORDS = 2;
  private static final int LONGEST_WORD = 16;

  public boolean isPlain() {
    return units == Units.LENGTHS && topWords.isEmpty() && knownNames.isEmpty();
  }

  /** In other units; AUTO changes nothing. */
  public Readout with(Units other, Dictionary dictionary) {
    if (other == Units.AMOUNTS) {
      requireLinear(dictionary.preparation().scale(), Setting.UNITS);
    }
    return other == Units.AUTO ? this : new Readout(other, knownNames, knownLengths, topWords);
  }

  /**
   * The words are letters and digits alone, which no format has to quote. One of an attribute that
   * is low in the atom starts with low.
   */
  public Readout withTopNames(Dictionary dictionary) {
    if (!topWords.isEmpty()) {
      return this;
    }
    Ranking ranking = Ranking.of(dictionary);
    List<String> attributes = dictionary.preparation().columnNames();
    List<String> words =
        IntStream.range(0, dictionary.size())
            .mapToObj(dictionary::onAttributes)
            .map(
                atom ->
                    Arrays.stream(ranking.top(atom, WORDS))
                        .mapToObj(a -> (atom[a] < 0 ? "_low" : "") + word(attributes.get(a)))
                        .collect(Collectors.joining()))
            .toList();
    return new Readout(units, knownNames, knownLengths, words);
  }

  public List<String> names(int atoms) {
    Set<String> taken = new HashSet<>(knownNames);
    List<String> numbered = Naming.atoms(atoms);
    return IntStream.range(0, atoms)
        .mapToObj(
            j ->
                j < knownNames.size()
                    ? knownNames.get(j)
                    : Naming.unique(
                        numbered.get(j) + (topWords.isEmpty() ? "" : topWords.get(j)), taken))
        .toList();
  }

  /** For each atom, the code's value that a length of 1 makes. */
  public double[] perLength(Dictionary dictionary) {
    double[] factors = Vectors.ones(dictionary.size());
    if (units != Units.LENGTHS) {
      Arrays.setAll(
          factors,
          j ->
              j < knownLengths.length
                  ? 1 / knownLengths[j]
                  : Arrays.stream(dictionary.inDataUnits(j)).map(Math::abs).sum());
    }
    return factors;
  }

  private static String word(String attribute) {
    String letters = attribute.replaceAll("[^\\p{L}\\p{M}\\p{N}]+", "");
    return letters.isEmpty()
        ? ""
        : "_"
            + letters.substring(
                0,
                letters.offsetByCodePoints(
                    0, Math.min(LONGEST_WORD, letters.codePointCount(0, letters.length()))));
  }

  /**
   * Refuses a scale under which atoms do not add up in the data's units, which {@code asker} needs.
   */
  public static void requireLinear(Scale scale, Setting<?> asker) {
    if (scale != Scale.AUTO && !Scaling.isLinear(scale)) {
      throw Refusal.format(
          "The option %s needs atoms that add up in the data's units, which the scale %s undoes:"
              + " fit with %s and the default %s, or with none, attributes or rows.",
          asker, scale, asker, Setting.SCALE);
    }
  }
}
