package cnsc.internal.loss.squared;

import cnsc.internal.linalg.Workers;
import cnsc.internal.loss.AtomViews;
import cnsc.internal.loss.Batch;
import cnsc.internal.loss.Coder;
import cnsc.internal.loss.Dictionary;
import cnsc.internal.loss.EarlierRows;
import cnsc.internal.loss.Loss;
import cnsc.internal.loss.Problem;
import cnsc.internal.sketch.Uncompressed;
import java.util.Locale;

/**
 * The squared error of the observed values. On complete rows both half-steps need only two small
 * matrices, so a sketch can stand in for the rows. Rows with gaps take {@link MaskedCodes}.
 */
public record SquaredLoss() implements Loss {
  @Override
  public Batch batch(Problem problem) {
    if (problem.rows().hasMasks()) {
      return new MaskedCodes(problem, false);
    }
    return problem.solvers().sparseCodes()
        ? new SparseCodes(problem, null)
        : new DenseCodes(problem, new Uncompressed(problem.block()));
  }

  @Override
  public EarlierRows.StandIn earlier(EarlierRows rows, Workers workers) {
    EarlierMoments moments = new EarlierMoments(rows, workers);
    return problem ->
        problem.rows().hasMasks() && !MaskedCodes.fillsGaps(problem.dictionary())
            ? MaskedStatistics.ofEarlierRows(problem, moments.statistics(problem), rows)
            : moments.statistics(problem);
  }

  @Override
  public Coder coder(AtomViews atoms) {
    return new SquaredCoder(atoms, FilledLoss.Filling.NONE);
  }

  @Override
  public String reference(Dictionary dictionary) {
    return String.format(
        Locale.ROOT,
        "the data's sum of squares (lambda %.4g)",
        dictionary.constraint().lambda() * dictionary.preparation().unit());
  }

  @Override
  public double error(double value, double predicted) {
    return (value - predicted) * (value - predicted);
  }
}
