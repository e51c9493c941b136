package cnsc.internal.fit;

import cnsc.internal.compress.Surrogate;
import cnsc.internal.compress.Uncompressed;
import cnsc.internal.data.Block;
import cnsc.internal.data.Gaps;
import cnsc.internal.data.HeldRows;
import cnsc.internal.data.Pass;
import cnsc.internal.math.Vectors;
import cnsc.internal.math.Workers;
import cnsc.internal.model.CodedRows;
import cnsc.internal.model.Dictionary;
import cnsc.internal.model.Encoder;
import cnsc.internal.model.Totals;
import java.io.Serializable;

/**
 * Encodes every row of a source, and sums what the loss and the next atom step need.
 *
 * @param meanWeight the unit of the weights, which keeps them inside single precision
 */
record ExactPass(Dictionary dictionary, double meanWeight, boolean hasGaps, boolean forAtomStep)
    implements Pass<ExactPass.Sums> {
  /** A = GᵀWG, C = GᵀWX and Σ w|g|, in double precision; empty if only the totals are wanted. */
  record Sums(Totals totals, double[][] gram, double[][] rhs, double[] codeSums)
      implements Serializable {
    Statistics statistics() {
      float[][] narrow = new float[rhs.length][rhs[0].length];
      for (int j = 0; j < rhs.length; j++) {
        for (int c = 0; c < rhs[j].length; c++) {
          narrow[j][c] = (float) rhs[j][c];
        }
      }
      return new Statistics(gram, narrow, codeSums, totals.energy());
    }
  }

  @Override
  public String title() {
    return forAtomStep ? "Polishing" : "Measuring";
  }

  @Override
  public Sums empty() {
    int r = forAtomStep ? dictionary.size() : 0;
    return new Sums(
        new Totals(dictionary.size()),
        new double[r][r],
        new double[r][dictionary.preparation().width()],
        new double[r]);
  }

  @Override
  public void add(HeldRows rows, Sums sums, Workers workers) {
    float[] weights = new float[rows.size()];
    for (int i = 0; i < weights.length; i++) {
      weights[i] = (float) (rows.weight(i) / meanWeight);
    }
    Block block = dictionary.layout().load(rows, dictionary.preparation(), weights, workers);
    CodedRows encoding = new Encoder(dictionary).encode(rows, block, null, workers);
    sums.totals().add(encoding.totals());
    if (forAtomStep) {
      float[][] codes = byAtom(encoding.codes());
      if (hasGaps) {
        block.release();
        block =
            new Gaps(rows, dictionary.preparation(), dictionary.layout(), weights)
                .withProduct(codes, dictionary.atoms(), workers);
      }
      Surrogate.Normal normal = new Uncompressed(block, codes.length, workers).forAtoms(codes);
      for (int j = 0; j < codes.length; j++) {
        Vectors.addScaled(1, normal.gram()[j], sums.gram()[j]);
        Vectors.addScaled(1, Vectors.toDoubles(normal.rhs()[j]), sums.rhs()[j]);
        sums.codeSums()[j] += Vectors.absoluteSum(codes[j], weights);
      }
    }
    block.release();
  }

  @Override
  public void merge(Sums part, Sums sums) {
    sums.totals().add(part.totals());
    Vectors.addScaled(1, part.codeSums(), sums.codeSums());
    for (int j = 0; j < sums.gram().length; j++) {
      Vectors.addScaled(1, part.gram()[j], sums.gram()[j]);
      Vectors.addScaled(1, part.rhs()[j], sums.rhs()[j]);
    }
  }

  private float[][] byAtom(double[][] codes) {
    float[][] byAtom = new float[dictionary.size()][codes.length];
    for (int i = 0; i < codes.length; i++) {
      for (int j = 0; j < byAtom.length; j++) {
        byAtom[j][i] = (float) (codes[i][j] / dictionary.preparation().unit());
      }
    }
    return byAtom;
  }
}
