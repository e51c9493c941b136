package cnsc.internal.fit;

import cnsc.internal.data.Block;
import cnsc.internal.data.Gaps;
import cnsc.internal.data.SparseRow;
import cnsc.internal.host.HeldRows;
import cnsc.internal.host.Pass;
import cnsc.internal.math.Vectors;
import cnsc.internal.math.Workers;
import cnsc.internal.model.CodedRows;
import cnsc.internal.model.Dictionary;
import cnsc.internal.model.Encoder;
import cnsc.internal.model.Totals;
import java.io.Serializable;
import java.util.Arrays;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Encodes every row of a source, and sums what the loss and the next atom step need. */
final class ExactPass implements Pass<ExactPass.Sums> {
  private static final long serialVersionUID = 1;

  /** A = GᵀWG, C = GᵀWX and Σ w|g|, in double precision; empty if only the totals are wanted. */
  record Sums(Totals totals, double[][] gram, double[][] rhs, double[] codeSums, double[] energy)
      implements Serializable {
    Statistics statistics() {
      return new Statistics(
          gram,
          Arrays.stream(rhs).map(Vectors::toFloats).toArray(float[][]::new),
          codeSums,
          energy[0]);
    }

    void add(
        double[][] moreGram,
        IntFunction<double[]> moreRhs,
        double[] moreCodeSums,
        double moreEnergy) {
      for (int j = 0; j < gram.length; j++) {
        Vectors.addScaled(1, moreGram[j], gram[j]);
        Vectors.addScaled(1, moreRhs.apply(j), rhs[j]);
      }
      Vectors.addScaled(1, moreCodeSums, codeSums);
      energy[0] += moreEnergy;
    }
  }

  private final Dictionary dictionary;

  private final double weightUnit;
  private final boolean hasGaps;
  private final boolean forAtomStep;
  private transient @Nullable Encoder encoder;

  ExactPass(Dictionary dictionary, double weightUnit, boolean hasGaps, boolean forAtomStep) {
    this.dictionary = dictionary;

    this.weightUnit = weightUnit;
    this.hasGaps = hasGaps;
    this.forAtomStep = forAtomStep;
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
        new double[r],
        new double[1]);
  }

  @Override
  public void add(HeldRows rows, Sums sums, int threads) {
    encoder = encoder == null ? Encoder.of(dictionary, threads) : encoder;
    float[] weights = Training.weights(rows, weightUnit);
    try (Workers workers = new Workers(threads)) {
      Block block = dictionary.layout().load(rows, dictionary.preparation(), weights, workers);
      CodedRows coded = encoder.encode(rows, block, null, workers);
      sums.totals().add(coded.totals());
      if (forAtomStep) {
        SparseRow[] codes =
            Arrays.stream(coded.codes())
                .map(code -> code.rounded(dictionary.preparation().unit()))
                .toArray(SparseRow[]::new);
        if (hasGaps) {
          block.release();
          block =
              new Gaps(rows, dictionary.preparation(), dictionary.layout(), weights)
                  .withProduct(codes, dictionary.atoms(), workers);
        }
        Statistics more = Statistics.of(block, codes, dictionary.size(), workers);
        sums.add(
            more.gram(), j -> Vectors.toDoubles(more.rhs()[j]), more.codeSums(), more.energy());
      }
      block.release();
    }
  }

  @Override
  public void merge(Sums part, Sums sums) {
    sums.totals().add(part.totals());
    sums.add(part.gram(), j -> part.rhs()[j], part.codeSums(), part.energy()[0]);
  }
}
