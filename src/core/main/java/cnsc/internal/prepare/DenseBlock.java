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

/** Rows with all their values, at 4 bytes each. */
final class DenseBlock extends Block {
  /** The columns of one task in {@link #combine}, whose sums stay in the processor's cache. */
  private static final int COLUMNS_PER_PANEL = 1024;

  /**
   * The values of the rows that {@link #combineSparse} works on at a time: half a megabyte of
   * cache.
   */
  private static final int CACHED_VALUES = 1 << 17;

  /** Each lane of rows has its own sums, so this bounds their memory. */
  private static final int MOST_TASKS = 16;

  private final float[][] rows;

  private DenseBlock(
      int width, float[] weights, double[] squaredLengths, boolean hasNegatives, float[][] rows) {
    super(width, weights, squaredLengths, hasNegatives);
    this.rows = rows;
  }

  static DenseBlock load(Table table, Preparation preparation, float[] weights, Workers workers) {
    int d = preparation.width();
    float[][] rows = new float[table.size()][];
    double[] squaredLengths = new double[rows.length];
    AtomicBoolean hasNegatives = new AtomicBoolean();
    workers.run(
        Ranges.ofAtMost(Products.TILE, rows.length),
        Survey.VALUE_COST * rows.length * d,
        (from, to, scratch) -> {
          Row row = new Row();
          for (int i = from; i < to; i++) {
            read(table, i, weights[i], preparation, row);
            rows[i] = new float[d];
            double squares = 0;
            for (int t = 0; t < row.count(); t++) {
              double value = row.value(t);
              rows[i][row.column(t)] = (float) value;
              squares += value * value;
              if (value < 0) {
                hasNegatives.set(true);
              }
            }
            squaredLengths[i] = squares;
          }
        });
    return new DenseBlock(d, weights, squaredLengths, hasNegatives.get(), rows);
  }

  /** The vector loop runs across rows, so each tile of X is transposed first. */
  @Override
  public void correlate(float[][] atoms, float[][] out, Workers workers) {
    int p = atoms.length;
    workers.run(
        Ranges.ofAtMost(Products.TILE, size()),
        (double) p * stored(),
        (from, to, scratch) -> {
          int count = to - from;
          for (float[] row : out) {
            Arrays.fill(row, from, to, 0);
          }
          for (int column = 0; column < width(); column += Layout.RUN) {
            int columns = Math.min(Layout.RUN, width() - column);
            float[][] tile = scratch.inputs(columns, count);
            Vectors.transpose(Arrays.copyOfRange(rows, from, to), column, columns, tile, 0);
            float[][] run = scratch.zeroSums(p, count);
            Products.multiplyAdd(atoms, column, p, columns, tile, run, 0, count, scratch);
            for (int j = 0; j < p; j++) {
              Vectors.add(run[j], out[j], from, count);
            }
          }
        });
  }

  /** A task sums one lane of rows over one panel of columns; the lanes are then added in order. */
  @Override
  public void combine(float[][] codes, float[][] out, Workers workers) {
    Ranges panels = Ranges.ofAtMost(COLUMNS_PER_PANEL, width());
    Ranges lanes =
        Ranges.ofAtMost(Products.TILE, size()).limit(Math.max(1, MOST_TASKS / panels.count()));
    float[][][] partial = new float[lanes.count()][out.length][width()];
    workers.run(
        lanes.count() * panels.count(),
        (double) codes.length * stored(),
        (task, scratch) -> {
          int lane = task / panels.count();
          int panel = task % panels.count();
          for (int first = lanes.from(lane); first < lanes.to(lane); first += Kernel.PANEL) {
            int count = Math.min(Kernel.PANEL, lanes.to(lane) - first);
            float[][] factors = Vectors.weighted(codes, weights(), first, count, scratch);
            float[][] some = Arrays.copyOfRange(rows, first, first + count);
            Products.multiplyAdd(
                factors,
                0,
                codes.length,
                count,
                some,
                partial[lane],
                panels.from(panel),
                panels.to(panel),
                scratch);
          }
        });
    for (int j = 0; j < out.length; j++) {
      Arrays.fill(out[j], 0);
      for (float[][] sums : partial) {
        Vectors.addScaled(1, sums[j], out[j]);
      }
    }
  }

  @Override
  public void correlateRows(
      int from, int to, float[][] atomsByColumn, float[][] out, Scratch scratch) {
    int count = to - from;
    int p = atomsByColumn[0].length;
    float[][] factors = scratch.factors(count, Layout.RUN);
    for (int i = 0; i < count; i++) {
      Arrays.fill(out[i], 0, p, 0);
    }
    for (int column = 0; column < width(); column += Layout.RUN) {
      int columns = Math.min(Layout.RUN, width() - column);
      for (int i = 0; i < count; i++) {
        System.arraycopy(rows[from + i], column, factors[i], 0, columns);
      }
      float[][] run = scratch.zeroSums(count, p);
      Products.multiplyRows(
          factors,
          count,
          Arrays.copyOfRange(atomsByColumn, column, column + columns),
          run,
          p,
          scratch);
      for (int i = 0; i < count; i++) {
        Vectors.add(run[i], out[i], p);
      }
    }
  }

  /**
   * An atom takes all its users among some rows at once, so that its sums are fetched less often.
   */
  @Override
  public void combineSparse(
      SparseVector[] codes, int first, int end, float[][] sums, Workers workers, Scratch scratch) {
    int most = Math.max(1, Math.min(Products.TILE, CACHED_VALUES / width()));
    float[][] factors = new float[end - first][most];
    int[][] users = new int[end - first][most];
    for (int from = 0; from < size(); from += most) {
      workers.stopIfCallerInterrupted();
      int[] uses = new int[end - first];
      for (int i = from; i < Math.min(size(), from + most); i++) {
        for (int t = 0; t < codes[i].columns().length; t++) {
          int j = codes[i].columns()[t] - first;
          if (j >= 0 && j < uses.length) {
            factors[j][uses[j]] = weights()[i] * codes[i].values()[t];
            users[j][uses[j]++] = i;
          }
        }
      }
      for (int j = 0; j < uses.length; j++) {
        Kernel.BEST.gather(factors[j], users[j], 0, uses[j], rows, sums[first + j], 0, width());
      }
    }
  }

  @Override
  public float[] row(int index) {
    return rows[index].clone();
  }

  @Override
  public void copyRow(int index, Row row) {
    System.arraycopy(Vectors.toDoubles(rows[index]), 0, row.startDense(width()), 0, width());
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
  public Block select(int[] chosen, float[] newWeights) {
    float[][] selected = Arrays.stream(chosen).mapToObj(i -> rows[i]).toArray(float[][]::new);
    return new DenseBlock(width(), newWeights, squaredLengths(chosen), hasNegatives(), selected);
  }
}
