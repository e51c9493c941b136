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
import cnsc.spi.TableView;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Rows with all their values, end to end in slabs. The collector leaves arrays of that size where
 * they are, whereas it would copy an array for each row at every young collection: a fifth to a
 * half more time on faces, objects and clothes.
 */
final class DenseBlock extends Block {
  /** Just under 16 MB, so that a slab fills a whole number of the collector's regions. */
  private static final int SLAB_VALUES = (1 << 22) - 64;

  /** Tiles, packs and panels keep a product's operands in the processor's caches. */
  private static final int ROWS_PER_TILE = 384;

  private static final int ROWS_PER_PACK = 48;
  private static final int ROWS_PER_TURN = 16;
  private static final int COLUMNS_PER_PANEL = 1024;
  private static final int CACHED_VALUES = 1 << 17;

  /** Each lane of rows has its own sums, so this bounds their memory. */
  private static final int MOST_TASKS = 16;

  private final float[][] slabOfRow;
  private final int[] startOfRow;

  private DenseBlock(
      int width,
      float[] weights,
      double[] squaredLengths,
      boolean hasNegatives,
      float[][] slabOfRow,
      int[] startOfRow) {
    super(width, weights, squaredLengths, hasNegatives);
    this.slabOfRow = slabOfRow;
    this.startOfRow = startOfRow;
  }

  static DenseBlock load(Table table, Preparation preparation, float[] weights, Workers workers) {
    int n = table.size();
    int d = preparation.width();
    float[][] slabOfRow = new float[n][];
    int[] startOfRow = new int[n];
    double[] squaredLengths = new double[n];
    AtomicBoolean hasNegatives = new AtomicBoolean();
    Ranges slabs = Ranges.ofAtMost(Math.max(1, Math.min(SLAB_VALUES / d, n / 8 + 1)), n);
    int rowsPerSlab = (n - 1) / slabs.count() + 1;
    workers.run(
        slabs,
        32.0 * n * d,
        (first, end, scratch) -> {
          float[] slab = new float[rowsPerSlab * d];
          Row row = new Row();
          for (int i = first; i < end; i++) {
            read(table, i, weights[i], preparation, row);
            slabOfRow[i] = slab;
            startOfRow[i] = (i - first) * d;
            if (!row.isDense()) {
              row.makeDense(d);
            }
            if (Vectors.round(row.values(), d, slab, startOfRow[i])) {
              hasNegatives.set(true);
            }
            squaredLengths[i] = Vectors.dot(row.values(), row.values(), d);
          }
        });
    return new DenseBlock(d, weights, squaredLengths, hasNegatives.get(), slabOfRow, startOfRow);
  }

  /** A copy of some columns, each multiplied by its factor. */
  Block narrowed(int[] columns, double[] factors, Workers workers) {
    Table narrow =
        new TableView(asTable()) {
          @Override
          public int width() {
            return columns.length;
          }

          @Override
          public void read(int index, Row row) {
            double[] values = row.startDense(columns.length);
            for (int t = 0; t < columns.length; t++) {
              values[t] = factors[t] * slabOfRow[index][startOfRow[index] + columns[t]];
            }
          }
        };
    return load(narrow, Preparation.none(narrow), weights(), workers).asEstimate();
  }

  /** Gives some of a row's columns their values in another row, and sums the squares of those. */
  double overwrite(int index, int[] columns, float[] other) {
    float[] slab = slabOfRow[index];
    int start = startOfRow[index];
    double squares = 0;
    for (int c : columns) {
      slab[start + c] = other[c];
      squares += other[c] * other[c];
    }
    return squares;
  }

  /** The vector loop runs across rows, so each tile of X is transposed first. */
  @Override
  public void correlate(float[][] atoms, float[][] out, Workers workers) {
    int p = atoms.length;
    workers.run(
        Ranges.ofAtMost(ROWS_PER_TILE, size()),
        (double) p * stored(),
        (from, to, scratch) -> {
          int count = to - from;
          for (float[] row : out) {
            Arrays.fill(row, from, to, 0);
          }
          for (int column = 0; column < width(); column += Layout.RUN) {
            int columns = Math.min(Layout.RUN, width() - column);
            float[][] tile = scratch.inputs(columns, count);
            transpose(from, to, column, columns, tile, scratch);
            float[][] run = scratch.zeroSums(p, count);
            Products.multiplyAdd(atoms, column, p, columns, tile, run, 0, count, scratch);
            for (int j = 0; j < p; j++) {
              Vectors.add(run[j], out[j], from, count);
            }
          }
        });
  }

  private void transpose(
      int from, int to, int column, int columns, float[][] tile, Scratch scratch) {
    for (int first = from; first < to; first += ROWS_PER_TURN) {
      int count = Math.min(ROWS_PER_TURN, to - first);
      float[][] pack = Arrays.copyOf(scratch.factors(count, columns), count);
      pack(first, count, column, columns, pack);
      Vectors.transpose(pack, 0, columns, tile, first - from);
    }
  }

  /** Copies a part of some rows into arrays of their own, as vector loops need a common index. */
  private void pack(int first, int count, int column, int columns, float[][] pack) {
    for (int i = 0; i < count; i++) {
      System.arraycopy(slabOfRow[first + i], startOfRow[first + i] + column, pack[i], 0, columns);
    }
  }

  /** A task sums one lane of rows over one panel of columns; the lanes are then added in order. */
  @Override
  public void combine(float[][] codes, float[][] out, Workers workers) {
    Ranges panels = Ranges.ofAtMost(COLUMNS_PER_PANEL, width());
    Ranges lanes =
        Ranges.ofAtMost(ROWS_PER_TILE, size()).limit(Math.max(1, MOST_TASKS / panels.count()));
    float[][][] partial = new float[lanes.count()][][];
    for (int lane = 0; lane < partial.length; lane++) {
      partial[lane] = lane == 0 ? out : new float[out.length][width()];
    }
    workers.run(
        lanes.count() * panels.count(),
        (double) codes.length * stored(),
        (task, scratch) -> {
          int lane = task / panels.count();
          int column = panels.from(task % panels.count());
          int columns = panels.to(task % panels.count()) - column;
          float[][] sums =
              combine(codes, lanes.from(lane), lanes.to(lane), column, columns, scratch);
          for (int j = 0; j < codes.length; j++) {
            System.arraycopy(sums[j], 0, partial[lane][j], column, columns);
          }
        });
    for (int lane = 1; lane < partial.length; lane++) {
      for (int j = 0; j < out.length; j++) {
        Vectors.addScaled(1, partial[lane][j], out[j]);
      }
    }
  }

  private float[][] combine(
      float[][] codes, int from, int to, int column, int columns, Scratch scratch) {
    float[][] sums = scratch.zeroSums(codes.length, columns);
    float[][] pack = scratch.inputs(ROWS_PER_PACK, columns);
    for (int first = from; first < to; first += ROWS_PER_PACK) {
      int count = Math.min(ROWS_PER_PACK, to - first);
      pack(first, count, column, columns, pack);
      float[][] factors = Vectors.weighted(codes, weights(), first, count, scratch);
      Products.multiplyAdd(factors, 0, codes.length, count, pack, sums, 0, columns, scratch);
    }
    return sums;
  }

  @Override
  public void correlateRows(
      int from, int to, float[][] atomsByColumn, float[][] out, Scratch scratch) {
    int count = to - from;
    int p = atomsByColumn[0].length;
    float[][] factors = scratch.factors(count, Layout.RUN);
    for (int column = 0; column < width(); column += Layout.RUN) {
      int columns = Math.min(Layout.RUN, width() - column);
      pack(from, count, column, columns, factors);
      float[][] run = scratch.zeroSums(count, p);
      Products.multiplyRows(
          factors,
          count,
          Arrays.copyOfRange(atomsByColumn, column, column + columns),
          run,
          p,
          scratch);
      for (int i = 0; i < count; i++) {
        if (column == 0) {
          Arrays.fill(out[i], 0, p, 0);
        }
        Vectors.add(run[i], out[i], p);
      }
    }
  }

  /** An atom takes all its rows of a pack at once, so that its sums are fetched less often. */
  @Override
  public void combineSparse(
      SparseVector[] codes, int first, int end, float[][] sums, Workers workers, Scratch scratch) {
    int most = Math.max(1, Math.min(ROWS_PER_TILE, CACHED_VALUES / width()));
    float[][] pack = scratch.inputs(most, width());
    float[][] factors = new float[end - first][most];
    int[][] users = new int[end - first][most];
    for (int from = 0; from < size(); from += most) {
      workers.stopIfCallerInterrupted();
      int count = Math.min(most, size() - from);
      pack(from, count, 0, width(), pack);
      int[] uses = new int[end - first];
      for (int i = 0; i < count; i++) {
        SparseVector code = codes[from + i];
        for (int t = 0; t < code.columns().length; t++) {
          int j = code.columns()[t] - first;
          if (j >= 0 && j < uses.length) {
            factors[j][uses[j]] = weights()[from + i] * code.values()[t];
            users[j][uses[j]++] = i;
          }
        }
      }
      for (int j = 0; j < uses.length; j++) {
        Kernel.gather(factors[j], users[j], 0, uses[j], pack, sums[first + j], 0, width());
      }
    }
  }

  @Override
  public float[] row(int index) {
    float[][] row = {new float[width()]};
    pack(index, 1, 0, width(), row);
    return row[0];
  }

  @Override
  public void copyRow(int index, Row row) {
    System.arraycopy(Vectors.toDoubles(row(index)), 0, row.startDense(width()), 0, width());
  }

  @Override
  public long stored() {
    return (long) size() * width();
  }

  @Override
  public Layout layout() {
    return Layout.DENSE;
  }

  @Override
  public Block select(int[] rows, float[] newWeights) {
    float[][] slabs = Arrays.stream(rows).mapToObj(i -> slabOfRow[i]).toArray(float[][]::new);
    int[] starts = Arrays.stream(rows).map(i -> startOfRow[i]).toArray();
    return new DenseBlock(width(), newWeights, squaredLengths(rows), hasNegatives(), slabs, starts);
  }
}
