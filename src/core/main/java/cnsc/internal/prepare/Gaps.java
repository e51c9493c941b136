package cnsc.internal.prepare;

import cnsc.internal.host.Row;
import cnsc.internal.host.Table;
import cnsc.internal.linalg.SparseVector;
import cnsc.internal.linalg.Transposed;
import cnsc.internal.linalg.Vectors;
import cnsc.internal.linalg.Workers;
import java.util.List;

/** Training rows with missing values, which can be loaded with a guess in each gap. */
public record Gaps(Table table, Preparation preparation, Layout layout, float[] weights) {
  private interface Guess {
    double at(int row, int column);
  }

  /** ‖X‖² over the observed values. */
  public double energy() {
    double squares = 0;
    Row row = new Row();
    for (int i = 0; i < table.size(); i++) {
      Block.read(table, i, weights[i], preparation, row);
      squares += weights[i] * row.squaredLength();
    }
    return squares;
  }

  /** Each row's observed values, zeros too; none for a row without weight. */
  public SparseVector[] observed() {
    Row row = new Row();
    SparseVector[] rows = new SparseVector[table.size()];
    for (int i = 0; i < rows.length; i++) {
      Workers.stopIfInterrupted();
      Block.read(table, i, weights[i], preparation, row);
      Observations listed = Observations.listed(row, preparation);
      rows[i] =
          weights[i] > 0
              ? new SparseVector(listed.columns(), Vectors.toFloats(listed.values()))
              : SparseVector.EMPTY;
    }
    return rows;
  }

  /** Each row's nonzeros, with NaN in its gaps; nothing for a row without weight. */
  public SparseVector[] nonzerosAndGaps() {
    Row row = new Row();
    SparseVector[] rows = new SparseVector[table.size()];
    for (int i = 0; i < rows.length; i++) {
      Workers.stopIfInterrupted();
      Block.read(table, i, weights[i], preparation, row);
      rows[i] = row.rounded();
    }
    return rows;
  }

  /** With each column's mean, which is only where the fit starts from. */
  public Block withMeans(Workers workers) {
    double[] means = Means.of(table, preparation);
    return load((any, column) -> means[column], workers);
  }

  /** With the entries of G·F, given each row's code. */
  public Block withProduct(SparseVector[] codes, float[][] atoms, Workers workers) {
    float[][] byColumn = new Transposed(atoms, 0, workers).all();
    return load((row, column) -> codes[row].dot(byColumn[column]), workers);
  }

  private Block load(Guess guess, Workers workers) {
    Table filled =
        new TableView(table) {

          @Override
          public int width() {
            return preparation.width();
          }

          @Override
          public List<String> names() {
            return List.of();
          }

          @Override
          public void read(int index, Row row) {
            table.read(index, row);
            preparation.apply(row);
            double[] values = row.values();
            for (int t = 0; t < row.count(); t++) {
              if (Double.isNaN(values[t])) {
                values[t] = guess.at(index, row.column(t));
              }
            }
          }
        };
    return layout.load(filled, Preparation.none(filled), weights, workers).asEstimate();
  }
}
