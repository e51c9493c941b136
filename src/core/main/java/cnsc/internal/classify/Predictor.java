package cnsc.internal.classify;

import cnsc.internal.data.Block;
import cnsc.internal.data.TableView;
import cnsc.internal.host.Table;
import cnsc.internal.math.Vectors;
import cnsc.internal.math.Workers;
import java.util.stream.IntStream;

/** Applies a classifier. Immutable. */
public final class Predictor {
  private static final int ROWS_PER_BLOCK = 2048;

  private final FittedClassifier fitted;
  private final Evidence evidence;

  public Predictor(FittedClassifier fitted, int threads) {
    this.fitted = fitted;
    try (Workers workers = new Workers(threads)) {
      evidence = new Evidence(fitted.dictionaries(), workers);
    }
  }

  /** For each row, a probability for each class. A row gets the same bits alone and in a batch. */
  public double[][] probabilities(Table table, int threads) {
    double[][] probabilities = new double[table.size()][];
    try (Workers workers = new Workers(threads)) {
      for (int from = 0; from < table.size(); from += ROWS_PER_BLOCK) {
        int[] rows = IntStream.range(from, Math.min(table.size(), from + ROWS_PER_BLOCK)).toArray();
        Block block =
            fitted
                .features()
                .load(
                    TableView.chosen(table, rows),
                    Vectors.toFloats(Vectors.ones(rows.length)),
                    workers);
        double[][][] clues = evidence.of(block, workers);
        for (int t = 0; t < rows.length; t++) {
          probabilities[rows[t]] = fitted.calibration().probabilities(clues[t]);
        }
      }
    }
    return probabilities;
  }
}
