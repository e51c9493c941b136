package cnsc.internal.fit;

import cnsc.internal.host.Pass;
import cnsc.internal.host.Portion;
import cnsc.internal.linalg.SparseVector;
import cnsc.internal.linalg.Vectors;
import cnsc.internal.linalg.Workers;
import cnsc.internal.loss.CodedRows;
import cnsc.internal.loss.Dictionary;
import cnsc.internal.loss.Encoder;
import cnsc.internal.loss.Totals;
import cnsc.internal.prepare.Block;
import cnsc.internal.prepare.Gaps;
import cnsc.internal.sketch.Uncompressed;
import java.io.Serializable;
import java.util.Arrays;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Encodes the rows of a source, and sums what the loss or the next atom step needs. */
final class ExactPass implements Pass<ExactPass.Sums> {
  private static final long serialVersionUID = 1;

  /**
   * A = GᵀWG, C = GᵀWX and Σ w|g|, in double precision; or else the totals, if only those are
   * wanted.
   */
  record Sums(Totals totals, double[][] gram, double[][] rhs, double[] codeSums, double[] energy)
      implements Serializable {
    Statistics statistics() {
      return new Statistics(
          gram,
          Arrays.stream(rhs).map(Vectors::toFloats).toArray(float[][]::new),
          codeSums,
          energy[0]);
    }

    void add(Statistics more) {
      add(more.gram(), j -> Vectors.toDoubles(more.rhs()[j]), more.codeSums(), more.energy());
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
  private final Objective objective;
  private final double weightUnit;
  private final boolean hasGaps;
  private final double polishedShare;

  private transient @Nullable Encoder encoder;

  /** Takes the share of the rows that an atom step needs, or 0 for the totals of all. */
  ExactPass(
      Dictionary dictionary,
      Objective objective,
      double weightUnit,
      boolean hasGaps,
      double polishedShare) {
    this.dictionary = dictionary;
    this.objective = objective;
    this.weightUnit = weightUnit;
    this.hasGaps = hasGaps;
    this.polishedShare = polishedShare;
  }

  private boolean forAtomStep() {
    return polishedShare > 0;
  }

  @Override
  public String title() {
    return forAtomStep() ? "Polishing" : "Measuring";
  }

  @Override
  public Sums empty() {
    int r = forAtomStep() ? dictionary.size() : 0;
    return new Sums(
        new Totals(dictionary.size()),
        new double[r][r],
        new double[r][dictionary.preparation().width()],
        new double[r],
        new double[1]);
  }

  @Override
  public void add(Portion rows, Sums sums, int threads) {
    encoder = encoder == null ? Encoder.of(dictionary, threads) : encoder;
    float[] weights = Training.weights(rows, weightUnit);
    try (Workers workers = new Workers(threads)) {
      Block block = dictionary.layout().load(rows, dictionary.preparation(), weights, workers);
      if (!forAtomStep()) {
        CodedRows coded = encoder.encode(rows, block, null, workers);
        sums.totals().add(coded.totals());
        encoder.offer(coded.codes(), rows);
      } else if (hasGaps || Dictionary.isLarge(dictionary.size())) {
        SparseVector[] codes =
            Arrays.stream(encoder.encode(rows, block, null, workers).codes())
                .map(code -> code.rounded(dictionary.preparation().unit()))
                .toArray(SparseVector[]::new);
        if (hasGaps) {
          block.release();
          block =
              new Gaps(rows, dictionary.preparation(), dictionary.layout(), weights)
                  .withProduct(codes, dictionary.atoms(), workers);
        }
        sums.add(Statistics.of(block, codes, dictionary.size(), workers));
      } else {
        Block drawn = block.sample((int) Math.ceil(polishedShare * block.size()), rows.place(0));
        sums.add(
            Statistics.of(
                new Uncompressed(drawn, dictionary.size(), workers),
                encoder.nearlyExact(drawn, workers),
                objective,
                workers));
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
