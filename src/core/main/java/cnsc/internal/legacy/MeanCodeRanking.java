package cnsc.internal.legacy;

import cnsc.internal.loss.Dictionary;
import cnsc.internal.report.Ranking;
import cnsc.internal.store.FittedModel;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.math3.util.MathArrays;

/** The top attributes of clusters that were saved without centres, as in formats 1 and 2. */
public final class MeanCodeRanking {
  private MeanCodeRanking() {}

  /** Ranks the row that a cluster's mean code stands for, as an atom is ranked among atoms. */
  public static String line(FittedModel model, double[][] meanCodes, int cluster) {
    Dictionary dictionary = model.dictionary();
    double[] perLength = model.readout().perLength(dictionary);
    List<double[]> rows =
        Arrays.stream(meanCodes)
            .map(code -> dictionary.mix(MathArrays.ebeDivide(code, perLength)))
            .map(dictionary.preparation()::joinSigns)
            .map(
                row ->
                    MathArrays.scale(
                        1 / Math.max(MathArrays.safeNorm(row), Double.MIN_NORMAL), row))
            .toList();
    return new Ranking(rows.stream(), rows.get(0).length)
        .line(rows.get(cluster), dictionary.preparation().columnNames());
  }
}
