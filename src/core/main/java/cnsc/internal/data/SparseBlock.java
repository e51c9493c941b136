package cnsc.internal.data;

import cnsc.internal.math.Columns;
import cnsc.internal.math.Ranges;
import cnsc.internal.math.Vectors;
import cnsc.internal.math.Workers;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicBoolean;

/** Rows with only their nonzeros, at 8 bytes each. */
final class SparseBlock extends Block {
  private static final int ROWS_PER_TILE = 256;

  private final SparseRow[] rows;
  private final long nonzeros;

  private SparseBlock(
      int width, float[] weights, double[] squaredLengths, boolean hasNegatives, SparseRow[] rows) {
    super(width, weights, squaredLengths, hasNegatives);
    this.rows = rows;
    long count = 0;
    for (SparseRow row : rows) {
      count += row.columns().length;
    }
    nonzeros = count;
  }

  static SparseBlock load(Table table, Preparation preparation, float[] weights, Workers workers) {
    SparseRow[] rows = new SparseRow[table.size()];
    double[] squaredLengths = new double[rows.length];
    AtomicBoolean hasNegatives = new AtomicBoolean();
    workers.run(
        Ranges.ofAtMost(ROWS_PER_TILE, rows.length),
        5_000.0 * rows.length,
        (from, to, scratch) -> {
          Row row = new Row();
          for (int i = from; i < to; i++) {
            table.read(i, row);
            preparation.apply(row);
            rows[i] = SparseRow.of(row);
            squaredLengths[i] = rows[i].squaredLength();
            if (rows[i].hasNegatives()) {
              hasNegatives.set(true);
            }
          }
        });
    return new SparseBlock(preparation.width(), weights, squaredLengths, hasNegatives.get(), rows);
  }

  @Override
  public void correlate(float[][] atoms, float[][] out, Workers workers) {
    int p = atoms.length;
    float[][] byColumn = new Columns(atoms, 0, workers).all();
    workers.run(
        Ranges.ofAtMost(ROWS_PER_TILE, size()),
        4.0 * p * nonzeros,
        (from, to, scratch) -> {
          float[][] tile = new float[to - from][p];
          for (int i = from; i < to; i++) {
            Layout.SPARSE.correlate(rows[i], byColumn, tile[i - from], scratch);
          }
          Vectors.transpose(tile, 0, p, out, from);
        });
  }

  /** One task an atom, which visits only the rows that use it. */
  @Override
  public void combine(float[][] codes, float[][] out, Workers workers) {
    workers.run(
        codes.length,
        4.0 * codes.length * nonzeros,
        (j, scratch) -> {
          float[] code = codes[j];
          float[] sum = out[j];
          Arrays.fill(sum, 0);
          for (int i = 0; i < rows.length; i++) {
            if (code[i] != 0) {
              addScaled(code[i] * weights()[i], rows[i], sum);
            }
          }
        });
  }

  private static void addScaled(float factor, SparseRow row, float[] sum) {
    int[] columns = row.columns();
    float[] values = row.values();
    for (int t = 0; t < columns.length; t++) {
      sum[columns[t]] += factor * values[t];
    }
  }

  @Override
  public float[] row(int index) {
    float[] row = new float[width()];
    addScaled(1, rows[index], row);
    return row;
  }

  @Override
  public long stored() {
    return nonzeros;
  }

  @Override
  public Layout layout() {
    return Layout.SPARSE;
  }

  @Override
  public Block select(int[] chosen, float[] newWeights) {
    SparseRow[] selected = new SparseRow[chosen.length];
    for (int i = 0; i < chosen.length; i++) {
      selected[i] = rows[chosen[i]];
    }
    return new SparseBlock(width(), newWeights, squaredLengths(chosen), hasNegatives(), selected);
  }
}
