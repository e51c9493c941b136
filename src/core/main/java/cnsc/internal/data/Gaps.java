package cnsc.internal.data;

import cnsc.internal.math.Transposed;
import cnsc.internal.math.Vectors;
import cnsc.internal.math.Workers;

/** Training rows with missing values, which can be loaded with a guess in each gap. */
public final class Gaps {
  private interface Guess {
    double at(int row, int column);
  }

  private final Table table;
  private final Preparation preparation;
  private final Layout layout;
  private final float[] weights;
  private final double[] means;
  private final double energy;

  public Gaps(Table table, Preparation preparation, Layout layout, float[] weights) {
    this.table = table;
    this.preparation = preparation;
    this.layout = layout;
    this.weights = weights;
    means = new double[preparation.width()];
    double[] missingWeight = new double[means.length];
    double totalWeight = 0;
    double squares = 0;
    Row row = new Row();
    for (int i = 0; i < table.size(); i++) {
      Workers.stopIfInterrupted();
      table.read(i, row);
      preparation.apply(row);
      totalWeight += weights[i];
      for (int t = 0; t < row.count() && weights[i] > 0; t++) {
        double value = row.value(t);
        if (Double.isNaN(value)) {
          missingWeight[row.column(t)] += weights[i];
        } else {
          means[row.column(t)] += weights[i] * value;
          squares += weights[i] * value * value;
        }
      }
    }
    for (int c = 0; c < means.length; c++) {
      means[c] = means[c] == 0 ? 0 : means[c] / (totalWeight - missingWeight[c]);
    }
    energy = squares;
  }

  /** ‖X‖² over the observed values. */
  double energy() {
    return energy;
  }

  /** With each column's mean, which is only where the fit starts from. */
  Block withMeans(Workers workers) {
    return load((row, column) -> means[column], workers);
  }

  /** With the entries of G·F, given the codes by atom. */
  public Block withProduct(float[][] codes, float[][] atoms, Workers workers) {
    float[][] byRow = new Transposed(codes, 0, workers).all();
    float[][] byColumn = new Transposed(atoms, 0, workers).all();
    return load((row, column) -> Vectors.dot(byRow[row], byColumn[column]), workers);
  }

  private Block load(Guess guess, Workers workers) {
    Table filled =
        new Table() {
          @Override
          public int size() {
            return table.size();
          }

          @Override
          public int width() {
            return preparation.width();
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
    return layout.load(filled, Preparation.none(filled), weights, workers);
  }
}
