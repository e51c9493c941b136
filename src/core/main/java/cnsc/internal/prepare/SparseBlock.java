package cnsc.internal.prepare;

import cnsc.internal.linalg.Kernel;
import cnsc.internal.linalg.Products;
import cnsc.internal.linalg.Ranges;
import cnsc.internal.linalg.Scratch;
import cnsc.internal.linalg.SparseVector;
import cnsc.internal.linalg.Vectors;
import cnsc.internal.linalg.Workers;
import cnsc.spi.Row;
import cnsc.spi.Table;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.commons.math3.util.MathArrays;

/** Rows with only their nonzeros, at 8 bytes each. */
final class SparseBlock extends Block {
  /** A tile of codes for so many rows stays in the processor's cache. */
  private static final int ROWS_PER_TILE = 256;

  /** Each lane of rows has its own sums, so this bounds their memory. */
  private static final int MOST_LANES = 16;

  /** A lane must add this many nonzeros into each of its sums, to pay for having its own. */
  private static final int NONZEROS_PER_SUM = 128;

  private final SparseVector[] rows;
  private final long nonzeros;

  private SparseBlock(
      int width,
      float[] weights,
      double[] squaredLengths,
      boolean hasNegatives,
      SparseVector[] rows) {
    super(width, weights, squaredLengths, hasNegatives);
    this.rows = rows;
    nonzeros = Arrays.stream(rows).mapToLong(row -> row.columns().length).sum();
  }

  static SparseBlock load(Table table, Preparation preparation, float[] weights, Workers workers) {
    SparseVector[] rows = new SparseVector[table.size()];
    double[] squaredLengths = new double[rows.length];
    AtomicBoolean hasNegatives = new AtomicBoolean();
    workers.run(
        Ranges.ofAtMost(ROWS_PER_TILE, rows.length),
        5_000.0 * rows.length,
        (from, to, scratch) -> {
          Row row = new Row();
          for (int i = from; i < to; i++) {
            read(table, i, weights[i], preparation, row);
            rows[i] = row.rounded();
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
    float[][] byColumn = workers.shared().inputs(width(), p);
    workers.run(
        Ranges.ofAtMost(Products.TILE, width()),
        16.0 * p * width(),
        (from, to, scratch) ->
            Vectors.transpose(atoms, from, to - from, Arrays.copyOfRange(byColumn, from, to), 0));
    workers.run(
        Ranges.ofAtMost(ROWS_PER_TILE, size()),
        4.0 * p * nonzeros,
        (from, to, scratch) -> {
          float[][] tile = scratch.factors(to - from, p);
          for (int i = from; i < to; i++) {
            Layout.SPARSE.correlate(rows[i], byColumn, tile[i - from], p, scratch);
          }
          Vectors.transpose(Arrays.copyOf(tile, to - from), 0, p, out, from);
        });
  }

  /**
   * A task adds one lane of rows into one panel of columns. Lanes follow from the shape, as they
   * cut the sums; panels do not, so there are as many as keep the threads busy.
   */
  @Override
  public void combine(float[][] codes, float[][] out, Workers workers) {
    int p = codes.length;
    int d = width();
    Ranges lanes =
        new Ranges(
            size(), (int) Math.max(1, Math.min(MOST_LANES, nonzeros / d / NONZEROS_PER_SUM)));
    Ranges panels = new Ranges(d, Math.min(d, (workers.threads() - 1) / lanes.count() + 1));
    float[][] sums = workers.shared().inputs(lanes.count() * d, p);
    workers.run(
        lanes.count() * panels.count(),
        4.0 * p * nonzeros,
        (task, scratch) -> {
          int lane = task / panels.count();
          float[][] laneSums = Arrays.copyOfRange(sums, lane * d, (lane + 1) * d);
          int first = panels.from(task % panels.count());
          int end = panels.to(task % panels.count());
          for (int c = first; c < end; c++) {
            Arrays.fill(laneSums[c], 0, p, 0);
          }
          for (int from = lanes.from(lane); from < lanes.to(lane); from += ROWS_PER_TILE) {
            workers.stopIfCallerInterrupted();
            scatter(
                codes,
                from,
                Math.min(ROWS_PER_TILE, lanes.to(lane) - from),
                first,
                end,
                laneSums,
                scratch);
          }
        });
    workers.run(
        Ranges.ofAtMost(ROWS_PER_TILE, d),
        16.0 * p * d * lanes.count(),
        (from, to, scratch) -> {
          for (int lane = 1; lane < lanes.count(); lane++) {
            for (int c = from; c < to; c++) {
              Vectors.add(sums[lane * d + c], sums[c], p);
            }
          }
          Vectors.transpose(Arrays.copyOfRange(sums, from, to), 0, p, out, from);
        });
  }

  private void scatter(
      float[][] codes, int from, int count, int first, int end, float[][] sums, Scratch scratch) {
    float[][] tile = scratch.inputs(count, codes.length);
    float[][] weighted = Vectors.weighted(codes, weights(), from, count, scratch);
    Vectors.transpose(Arrays.copyOf(weighted, codes.length), 0, count, tile, 0);
    for (int i = 0; i < count; i++) {
      SparseVector row = rows[from + i];
      Kernel.scatter(
          row.values(),
          row.columns(),
          row.entriesBefore(first),
          row.entriesBefore(end),
          tile[i],
          sums,
          codes.length);
    }
  }

  private static void addScaled(float factor, SparseVector row, float[] sum) {
    int[] columns = row.columns();
    float[] values = row.values();
    for (int t = 0; t < columns.length; t++) {
      sum[columns[t]] += factor * values[t];
    }
  }

  @Override
  public void correlateRows(
      int from, int to, float[][] atomsByColumn, float[][] out, Scratch scratch) {
    for (int i = from; i < to; i++) {
      Layout.SPARSE.correlate(
          rows[i], atomsByColumn, out[i - from], atomsByColumn[0].length, scratch);
    }
  }

  @Override
  public void combineSparse(
      SparseVector[] codes, int first, int end, float[][] sums, Workers workers, Scratch scratch) {
    for (int i = 0; i < rows.length; i++) {
      workers.stopIfCallerInterrupted();
      int[] atoms = codes[i].columns();
      for (int t = 0; t < atoms.length; t++) {
        if (atoms[t] >= first && atoms[t] < end) {
          addScaled(weights()[i] * codes[i].values()[t], rows[i], sums[atoms[t]]);
        }
      }
    }
  }

  @Override
  public float[] row(int index) {
    float[] row = new float[width()];
    addScaled(1, rows[index], row);
    return row;
  }

  @Override
  public SparseVector nonzeros(int index) {
    return rows[index];
  }

  @Override
  public void copyRow(int index, Row row) {
    row.setSparse(rows[index].columns(), Vectors.toDoubles(rows[index].values()));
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
    SparseVector[] selected =
        Arrays.stream(chosen).mapToObj(i -> rows[i]).toArray(SparseVector[]::new);
    return new SparseBlock(width(), newWeights, squaredLengths(chosen), hasNegatives(), selected);
  }

  double[] columnEnergies() {
    double[] energies = new double[width()];
    for (int i = 0; i < rows.length; i++) {
      rows[i].addSquares(weights()[i], energies);
    }
    return energies;
  }

  /** The rows with each column moved to its place, or dropped where that is negative. */
  Block narrowed(int[] placeOfColumn, int newWidth, Workers workers) {
    SparseVector[] narrow = new SparseVector[rows.length];
    workers.run(
        Ranges.ofAtMost(ROWS_PER_TILE, rows.length),
        64.0 * nonzeros,
        (from, to, scratch) -> {
          for (int i = from; i < to; i++) {
            narrow[i] = rows[i].moved(placeOfColumn);
          }
        });
    double[] lengths = squaredLengths(MathArrays.natural(rows.length));
    return new SparseBlock(newWidth, weights(), lengths, hasNegatives(), narrow).asEstimate();
  }
}
