package cnsc.internal.loss;

import cnsc.internal.loss.Coder.RowCoder;
import cnsc.internal.loss.Coder.Solution;
import cnsc.spi.Choices.Scale;
import cnsc.spi.Row;
import cnsc.spi.Table;
import cnsc.spi.TableView;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.StatUtils;
import org.jspecify.annotations.Nullable;

/**
 * Makes the likelihood by which a row selects its atoms and gets its intervals. It follows the
 * dictionary's {@link Noise}, and leaves out the row's <em>strays</em>: values that no mixture of
 * the atoms comes near, such as a typing error or the marker of a tissue that the dictionary lacks.
 * They would otherwise be taken for noise, beside which no atom is significant. Immutable.
 */
public final class RobustFit {
  /**
   * A stray's error is over this many times the median one. That is five standard deviations, as
   * the median of |z| is 0.6745, and Gaussian noise goes beyond it once in two million values.
   */
  private static final double STRAY = Math.pow(5 / 0.6745, 2);

  /**
   * A row without its strays.
   *
   * @param table has gaps in their places
   * @param whole the plain coder's solution, with the strays
   * @param code the fit on all atoms, without the strays
   * @param strays their columns, ascending
   */
  public record Cleaned(
      Table table, Solution whole, Code code, Likelihood likelihood, int[] strays) {}

  private final Dictionary dictionary;
  private final @Nullable WeightedSquares squares;

  public RobustFit(AtomViews views) {
    dictionary = views.dictionary();
    Noise noise = dictionary.noise();
    squares =
        noise == null || noise.isOfCounts() ? null : new WeightedSquares(views, noise.variances());
  }

  /** Whether likelihoods are of weighted squares, which are exact and differ from the loss. */
  boolean weighs() {
    return squares != null;
  }

  /** Fits a row, and fits it again without its strays until no more are found. */
  public Cleaned of(RowCoder plain, Table table, int index) {
    Solution whole = plain.solve(table, index);
    for (int[] strays = {}; ; ) {
      Table kept = strays.length == 0 ? table : withGaps(table, strays);
      Code code;
      Likelihood likelihood;
      if (squares != null) {
        likelihood = squares.likelihood(kept, index);
        code = likelihood.bestCode(dictionary.constraint().signedCodes());
      } else {
        code = (strays.length == 0 ? whole : plain.solve(kept, index)).code();
        likelihood = plain.likelihood(kept, index, code);
      }
      int[] more = furtherStrays(table, index, code, strays);
      if (more.length == 0) {
        return new Cleaned(kept, whole, code, likelihood, strays);
      }
      strays = IntStream.concat(Arrays.stream(strays), Arrays.stream(more)).sorted().toArray();
    }
  }

  /**
   * The columns of further strays. The fit explains less than half of such a value, so that a peak
   * which is only noisier than the baseline stays. Zeros tell nothing of the noise of sparse rows,
   * and do not count for the median.
   */
  private int[] furtherStrays(Table table, int index, Code code, int[] known) {
    Noise noise = dictionary.noise();
    // Where rows are scaled to unit length, a gap would change the unit of the code.
    if (noise == null || dictionary.preparation().scale() == Scale.ROWS) {
      return new int[0];
    }
    Row row = nonzeros(table, index);
    Code used = code.withoutZeros();
    double[] errors = new double[row.count()];
    double[] unexplained = new double[row.count()];
    for (int t = 0; t < errors.length; t++) {
      int c = row.column(t);
      double mean = used.mix(dictionary.atoms(), c);
      errors[t] = error(row.value(t), mean) / noise.variance(c);
      boolean open = Math.abs(row.value(t) - mean) > Math.abs(mean);
      unexplained[t] = open && Arrays.binarySearch(known, c) < 0 ? errors[t] : 0;
    }
    if (errors.length - known.length - used.atoms().length < Likelihood.LEAST_FREEDOM
        || StatUtils.max(unexplained) == 0) {
      return new int[0];
    }
    double limit = STRAY * StatUtils.percentile(errors, 50);
    return IntStream.range(0, errors.length)
        .filter(t -> unexplained[t] > limit)
        .map(row::column)
        .toArray();
  }

  /** A solution of the cleaned row, with the loss of the whole row. */
  Solution withStrays(Solution solution, Cleaned cleaned, Table table, int index) {
    if (cleaned.strays().length == 0) {
      return solution;
    }
    double[] values = nonzeros(table, index).toArray(dictionary.preparation().width());
    double errors =
        Arrays.stream(cleaned.strays())
            .mapToDouble(c -> error(values[c], solution.code().mix(dictionary.atoms(), c)))
            .sum();
    return new Solution(
        solution.code(), solution.gains(), cleaned.whole().size(), solution.error() + errors);
  }

  /** The loss of one value, which stays finite where a count has the mean 0. */
  private double error(double value, double mean) {
    return dictionary.loss().error(value, mean == 0 ? Likelihood.ROUNDING * Math.abs(value) : mean);
  }

  private Row nonzeros(Table table, int index) {
    Row row = new Row();
    table.read(index, row);
    dictionary.preparation().apply(row);
    row.dropZerosAndGaps();
    return row;
  }

  private static Table withGaps(Table table, int[] columns) {
    return new TableView(table) {
      @Override
      public void read(int index, Row row) {
        super.read(index, row);
        for (int t = 0; t < row.count(); t++) {
          if (Arrays.binarySearch(columns, row.column(t)) >= 0) {
            row.values()[t] = Double.NaN;
          }
        }
      }
    };
  }
}
