package cnsc.internal.loss.squared;

import cnsc.internal.linalg.Workers;
import cnsc.internal.loss.AtomViews;
import cnsc.internal.loss.Batch;
import cnsc.internal.loss.Code;
import cnsc.internal.loss.Coder;
import cnsc.internal.loss.Dictionary;
import cnsc.internal.loss.EarlierRows;
import cnsc.internal.loss.Encoder;
import cnsc.internal.loss.Loss;
import cnsc.internal.loss.Problem;
import cnsc.internal.prepare.Block;
import cnsc.internal.prepare.Preparation;
import cnsc.internal.prepare.PreparedRows;
import cnsc.internal.prepare.Views;
import cnsc.spi.Row;
import cnsc.spi.Table;
import java.util.stream.IntStream;

/**
 * The squared error of rows whose gaps a small dictionary has filled. A large dictionary can match
 * a row's observed values, noise and all, in many ways that differ in the gaps, and it cannot
 * afford the prior by which {@link MaskedCodes} chooses among those.
 *
 * @param filler the small dictionary, with its prior
 */
public record FilledLoss(Dictionary filler) implements Loss {
  private static final SquaredLoss COMPLETE = new SquaredLoss();

  /** Fills the gaps of a prepared row, given where the row came from. */
  interface Filling {
    Filling NONE = (row, table, index) -> {};

    void fill(Row row, Table table, int index);
  }

  @Override
  public Batch batch(Problem problem) {
    PreparedRows rows = problem.rows();
    if (!rows.hasMasks()) {
      return COMPLETE.batch(problem);
    }
    Filling filling = filling();
    Table filled =
        Views.prepared(
            rows.table(),
            rows.preparation(),
            (row, i) -> {
              filling.fill(row, rows.table(), i);
              row.dropZerosAndGaps();
            });
    Block block =
        rows.block()
            .layout()
            .load(filled, Preparation.none(filled), rows.block().weights(), problem.workers());
    return COMPLETE.batch(
        new Problem(
            PreparedRows.of(block.asEstimate()),
            problem.start(),
            problem.solvers(),
            problem.earlier(),
            problem.workers()));
  }

  @Override
  public EarlierRows.StandIn earlier(EarlierRows rows, Workers workers) {
    return new EarlierMoments(rows, workers)::statistics;
  }

  @Override
  public Coder coder(AtomViews atoms) {
    return new SquaredCoder(atoms, filling());
  }

  @Override
  public String reference(Dictionary dictionary) {
    return COMPLETE.reference(dictionary) + ", with its missing values filled in";
  }

  @Override
  public double error(double value, double predicted) {
    return COMPLETE.error(value, predicted);
  }

  /** Several threads may share the result. */
  private Filling filling() {
    Encoder encoder = new Encoder(filler, 1);
    return (row, table, index) -> {
      int[] gaps =
          IntStream.range(0, row.count()).filter(t -> Double.isNaN(row.value(t))).toArray();
      if (gaps.length > 0) {
        Code code = encoder.encode(table, index);
        for (int t : gaps) {
          row.values()[t] = code.mix(filler.atoms(), row.column(t)) / filler.preparation().unit();
        }
      }
    };
  }
}
