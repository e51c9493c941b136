package cnsc;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/**
 * What an atom or a cluster stands for, with the most telling trait first. On a table the traits
 * say how its rows differ from all rows, as in {@code age 61 (all: 48), chest_pain = asympt in 92%
 * (42%)}. For text, counts, spectra and images they are its own words, genes, peaks or pixels.
 */
public record Description(List<Trait> traits) {
  public Description {
    traits = List.copyOf(traits);
  }

  /** One attribute that sets an atom or a cluster apart. Its {@code toString} is its wording. */
  public sealed interface Trait {
    /** The attribute's name. */
    String attribute();

    /** The trait without its figures, as in the names of atoms. */
    String word();
  }

  /** The mean of a numeric attribute in the rows that are described, and in all rows. */
  public record Mean(String attribute, double mean, double overall) implements Trait {
    @Override
    public String word() {
      return (mean > overall ? "high_" : "low_") + attribute;
    }

    @Override
    public String toString() {
      return attribute + " " + rounded(mean) + " (all: " + rounded(overall) + ")";
    }

    /** Rounds a mean at the place of the second digit of the two means' difference. */
    private String rounded(double value) {
      BigDecimal step = BigDecimal.valueOf(mean - overall).round(new MathContext(2));
      int decimals = Math.max(0, 2 - step.precision() + step.scale());
      return BigDecimal.valueOf(value).setScale(decimals, RoundingMode.HALF_EVEN).toPlainString();
    }
  }

  /** The share of a nominal attribute's label in the rows that are described, and in all rows. */
  public record Label(String attribute, String label, double share, double overall)
      implements Trait {
    @Override
    public String word() {
      return attribute + "=" + label;
    }

    @Override
    public String toString() {
      return String.format(
          Locale.ROOT, "%s = %s in %.0f%% (%.0f%%)", attribute, label, 100 * share, 100 * overall);
    }
  }

  /** A word, gene, peak or pixel, with its entry in an atom of unit length. */
  public record Part(String attribute, double weight) implements Trait {
    @Override
    public String word() {
      return (weight < 0 ? "low_" : "") + attribute;
    }

    @Override
    public String toString() {
      return String.format(Locale.ROOT, "%s %.2f", attribute, weight);
    }
  }

  /** The traits on one line. */
  @Override
  public String toString() {
    return traits.isEmpty()
        ? "no different from all rows"
        : traits.stream()
            .map(trait -> trait.toString().replaceAll("\\p{Cntrl}", " "))
            .collect(Collectors.joining(", "));
  }
}
