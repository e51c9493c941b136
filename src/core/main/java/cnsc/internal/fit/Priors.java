package cnsc.internal.fit;

import cnsc.internal.host.Table;
import cnsc.internal.linalg.SparseVector;
import cnsc.internal.linalg.Vectors;
import cnsc.internal.linalg.Workers;
import cnsc.internal.loss.Code;
import cnsc.internal.loss.CodedRows;
import cnsc.internal.loss.Dictionary;
import cnsc.internal.loss.Encoder;
import cnsc.internal.loss.Prior;
import cnsc.internal.prepare.Block;
import cnsc.internal.prepare.Preparation;
import java.util.ArrayList;
import java.util.List;

/** Learns the prior for rows with gaps from the codes of complete, or filled, rows. */
final class Priors {
  /** So many rows estimate the moments of a few dozen codes to some percent. */
  static final int ROWS = 4000;

  /** The least σ², as a share of a value's mean square, so that an exact fit still has a prior. */
  static final double LEAST_NOISE = 1e-9;

  /** A relative loss up to this is the rounding of single precision, and no noise. */
  private static final double ROUNDING = 2e-7;

  /** The least share of the observed values that counts as degrees of freedom of the residual. */
  private static final double LEAST_FREEDOM = 0.1;

  private Priors() {}

  static Prior ofFilled(Training training, Dictionary dictionary, Block filled, Workers workers) {
    Table rows = filled.asTable();
    Dictionary plain =
        new Dictionary(
            Preparation.none(rows),
            filled.layout(),
            dictionary.atoms(),
            dictionary.lambda(),
            dictionary.signedCodes(),
            dictionary.typicalLength());
    return of(
        training, plain, filled, new Encoder(plain, workers).encode(rows, filled, null, workers));
  }

  /**
   * σ² is the squared error over its degrees of freedom: a row's observed values, less its code's.
   */
  static Prior of(Training training, Dictionary dictionary, Block block, CodedRows coded) {
    Block sample = block.sample(Dictionary.isLarge(dictionary.size()) ? block.size() : ROWS, 0);
    List<SparseVector> codes = new ArrayList<>();
    double penalty = 0;
    for (int i = 0; i < sample.size(); i++) {
      Code code = coded.codes()[sample == block ? i : sample.placeInWhole(i)];
      codes.add(
          sample.weights()[i] > 0
              ? code.rounded(dictionary.preparation().unit())
              : SparseVector.EMPTY);
      penalty +=
          sample.weights()[i]
              * dictionary.lambda()
              * Vectors.absoluteSum(codes.get(i).values(), null);
    }
    double squaredLength = block.energy() / block.totalWeight();
    double error =
        (coded.totals().loss() - ROUNDING) * squaredLength - penalty / sample.totalWeight();
    double observed = training.observedShare() * block.width();
    double freedom =
        Math.max(LEAST_FREEDOM * observed, observed - coded.totals().density() * dictionary.size());
    double noise =
        Math.max(freedom > 0 ? error / freedom : 0, LEAST_NOISE * squaredLength / block.width());
    return Prior.of(codes, Vectors.toDoubles(sample.weights()), dictionary.size(), noise)
        .about(training.weight(), training.unobserved());
  }
}
