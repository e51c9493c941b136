package cnsc.internal.descent;

import cnsc.internal.linalg.Workers;
import cnsc.internal.loss.CodedRows;
import cnsc.internal.loss.Dictionary;
import cnsc.internal.loss.Encoder;
import cnsc.internal.loss.Factors;
import cnsc.internal.loss.Problem;
import cnsc.internal.loss.Solvers;
import cnsc.internal.loss.Statistics;
import cnsc.internal.loss.Totals;
import cnsc.internal.prepare.Layout;
import cnsc.internal.prepare.PreparedRows;
import cnsc.spi.Pass;
import cnsc.spi.Portion;
import java.io.Serializable;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * One pass over rows that are not in memory. Each block becomes a batch of the loss, whose
 * statistics add up; or it is encoded exactly, and its totals do.
 */
final class RowsPass implements Pass<RowsPass.Sums> {
  private static final long serialVersionUID = 1;

  /** What a pass has added so far. */
  static final class Sums implements Serializable {
    private static final long serialVersionUID = 1;

    final Totals totals;
    @Nullable Statistics statistics;

    Sums(int atoms) {
      totals = new Totals(atoms);
    }

    void add(Statistics more) {
      statistics = statistics == null ? more : statistics.add(more);
      statistics.detach();
    }
  }

  private final Dictionary dictionary;
  private final double weightUnit;
  private final boolean hasGaps;
  private final double share;
  private transient @Nullable Encoder encoder;

  /** Takes the share of the rows that the atoms' step needs, or 0 for the totals of all. */
  RowsPass(Dictionary dictionary, TrainingRows rows, double share) {
    this.dictionary = dictionary;
    hasGaps = rows.prepared().hasMasks();
    weightUnit = rows.weightUnit();
    this.share = share;
  }

  @Override
  public String title() {
    return share > 0 ? "Polishing" : "Measuring";
  }

  @Override
  public Sums empty() {
    return new Sums(dictionary.size());
  }

  @Override
  public void add(Portion block, Sums sums, int threads) {
    try (Workers workers = new Workers(threads)) {
      PreparedRows rows =
          PreparedRows.load(
              block,
              dictionary.preparation(),
              dictionary.layout(),
              TrainingRows.weights(block, weightUnit),
              hasGaps,
              workers);
      if (share == 0) {
        Encoder exact = encoder == null ? new Encoder(dictionary, threads) : encoder;
        encoder = exact;
        CodedRows coded = exact.encodeBlock(rows, workers);
        sums.totals.add(coded.totals());
        block.keepCodes((from, to) -> exact.bytes(Arrays.copyOfRange(coded.codes(), from, to)));
      } else if (rows.block().energy() > 0) {
        // Thinning would lose the rare columns of sparse or incomplete rows.
        boolean thins = share < 1 && !hasGaps && dictionary.layout() == Layout.DENSE;
        PreparedRows drawn =
            thins
                ? PreparedRows.of(
                    rows.block().sample((int) Math.ceil(share * block.size()), block.place(0)))
                : rows;
        Problem problem =
            new Problem(
                drawn, new Factors(dictionary), Solvers.inPasses(dictionary.size()), null, workers);
        sums.add(dictionary.loss().batch(problem).improveCodes());
      }
    }
  }

  @Override
  public void merge(Sums part, Sums sums) {
    sums.totals.add(part.totals);
    if (part.statistics != null) {
      sums.add(part.statistics);
    }
  }
}
