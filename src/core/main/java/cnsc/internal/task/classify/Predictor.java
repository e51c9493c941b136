package cnsc.internal.task.classify;

import cnsc.internal.linalg.Vectors;
import cnsc.internal.linalg.Workers;
import cnsc.internal.task.classify.Donors.Fill;
import cnsc.spi.Row;
import cnsc.spi.Table;
import cnsc.spi.TableView;
import java.util.ArrayList;
import java.util.List;

/** Applies a classifier. Immutable. */
public record Predictor(FittedClassifier fitted) {
  private static final int ROWS_PER_BLOCK = 2048;

  /** A row of the table under one fill of its gaps. */
  private record Completed(int index, Fill fill) {}

  /**
   * For each row, a probability for each class, or its number. A row gets the same bits alone and
   * in a batch.
   */
  public double[][] probabilities(Table table, int threads) {
    double[][] probabilities = new double[table.size()][Math.max(1, fitted.classes().size())];
    List<Completed> waiting = new ArrayList<>();
    Row row = new Row();
    try (Workers workers = new Workers(threads)) {
      for (int i = 0; i < table.size(); i++) {
        table.read(i, row);
        for (Fill fill : fitted.donors().fills(row)) {
          waiting.add(new Completed(i, fill));
        }
        if (waiting.size() >= ROWS_PER_BLOCK || i == table.size() - 1) {
          addProbabilities(table, waiting, probabilities, workers);
          waiting.clear();
        }
      }
    }
    return probabilities;
  }

  private void addProbabilities(
      Table table, List<Completed> rows, double[][] sums, Workers workers) {
    Table filled =
        new TableView(TableView.chosen(table, rows.stream().mapToInt(Completed::index).toArray())) {
          @Override
          public void read(int index, Row row) {
            super.read(index, row);
            rows.get(index).fill().apply(row);
          }
        };
    double[][] answers = fitted.score().of(filled, workers);
    for (int t = 0; t < answers.length; t++) {
      Completed row = rows.get(t);
      Vectors.addScaled(row.fill().share(), answers[t], sums[row.index()]);
    }
  }
}
