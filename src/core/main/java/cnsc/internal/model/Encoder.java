package cnsc.internal.model;

import cnsc.internal.data.Block;
import cnsc.internal.data.Layout;
import cnsc.internal.data.TableView;
import cnsc.internal.host.Heap;
import cnsc.internal.host.HeldRows;
import cnsc.internal.host.Table;
import cnsc.internal.math.Products;
import cnsc.internal.math.Ranges;
import cnsc.internal.math.Vectors;
import cnsc.internal.math.Workers;
import cnsc.internal.solve.CoordinateDescent;
import cnsc.internal.solve.Quadratic;
import cnsc.internal.solve.Signs;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the codes that minimise J on uncompressed rows. Immutable.
 *
 * <p>It works on the atoms in an order that follows from their contents, so that a code's bits
 * survive the sorting of the atoms after the fit.
 */
public final class Encoder {
  private static final int ROWS_PER_TASK = 256;
  private static final int GUESSING_SWEEPS = 24;

  /**
   * The HALS guess ends when a sweep moves the codes by this share of what its first sweep did:
   * from zero, and from nearby codes.
   */
  private static final double COLD_ENOUGH = 0.002;

  private static final double WARM_ENOUGH = 0.05;

  final Dictionary dictionary;

  /** The dictionary's index of each atom in the encoder's order. */
  final int[] order;

  final float[][] atoms;
  final Signs signs;
  final double[][] gram;
  final double[][] solverGram;
  final boolean noNegativeProducts;
  private volatile float @Nullable [][] atomsByColumn;
  private double @Nullable [][] wideAtomsByColumn;

  public Encoder(Dictionary dictionary) {
    this.dictionary = dictionary;
    float[][] given = dictionary.atoms();
    Integer[] sorted = new Integer[given.length];
    Arrays.setAll(sorted, j -> j);
    Arrays.sort(sorted, (a, b) -> Arrays.compare(given[b], given[a]));
    order = new int[given.length];
    Arrays.setAll(order, j -> sorted[j]);
    atoms = dictionary.reordered(order).atoms();
    signs = new Signs(atoms.length, dictionary.lambda(), dictionary.signedCodes());
    gram = Products.exactGram(atoms);
    solverGram = signs.gram(gram);
    boolean nonnegative = true;
    for (double[] row : solverGram) {
      for (double product : row) {
        nonnegative &= product >= 0;
      }
    }
    noNegativeProducts = nonnegative;
  }

  public Dictionary dictionary() {
    return dictionary;
  }

  /** ‖g·F‖², at a cost that does not grow with the columns. */
  public double squaredLengthOfMix(double[] code) {
    double sum = 0;
    for (int j = 0; j < order.length; j++) {
      for (int l = 0; l < order.length && code[order[j]] != 0; l++) {
        sum += code[order[j]] * gram[j][l] * code[order[l]];
      }
    }
    return sum;
  }

  /** A workspace in which one thread encodes row after row. */
  public RowEncoder forSingleRows() {
    return new RowEncoder(this);
  }

  /** The codes of all rows of a table. It works block by block, so only they grow with the rows. */
  public double[][] encode(Table table, int threads) {
    Heap.requirePossible(
        table.size() * (Double.BYTES * atoms.length + 24.0), "encode fewer rows at a time");
    double[][] codes = new double[table.size()][];
    if (codes.length == 0) {
      return codes;
    }
    requireWidth(table);
    double bytesPerRow =
        dictionary
                .layout()
                .bytesPerRow(dictionary.preparation().width(), Layout.nonzerosPerRow(table))
            + 8.0 * atoms.length;
    Ranges blocks =
        Ranges.ofAtMost(
            (int) Math.max(ROWS_PER_TASK, HeldRows.BLOCK_BYTES / bytesPerRow), codes.length);
    try (Workers workers = new Workers(threads)) {
      for (int b = 0; b < blocks.count(); b++) {
        Table block =
            TableView.chosen(table, IntStream.range(blocks.from(b), blocks.to(b)).toArray());
        float[] weights = new float[block.size()];
        Arrays.fill(weights, 1);
        System.arraycopy(
            encode(block, weights, workers).codes(), 0, codes, blocks.from(b), block.size());
      }
    }
    return codes;
  }

  /** Encodes a table whose totals are to be weighted. */
  public CodedRows encode(Table table, float[] weights, Workers workers) {
    Block block = dictionary.layout().load(table, dictionary.preparation(), weights, workers);
    CodedRows encoding = encode(table, block, null, workers);
    block.release();
    return encoding;
  }

  /**
   * Encodes a table whose rows are already prepared in {@code block}.
   *
   * @param nearby codes (r × n) that are close to the answer, which are overwritten; they change
   *     the time taken and nothing else
   */
  public CodedRows encode(Table table, Block block, float @Nullable [][] nearby, Workers workers) {
    int r = atoms.length;
    float[][] rhs = new float[r][block.size()];
    block.correlate(atoms, rhs, workers);
    float[][] guesses = new float[r][];
    Arrays.setAll(guesses, j -> nearby == null ? new float[block.size()] : nearby[order[j]]);
    new CoordinateDescent(GUESSING_SWEEPS, nearby == null ? COLD_ENOUGH : WARM_ENOUGH)
        .improve(
            new Quadratic(gram, rhs, dictionary.lambda(), dictionary.signedCodes()),
            guesses,
            workers);

    double[][] codes = new double[block.size()][];
    Ranges ranges = Ranges.ofAtMost(ROWS_PER_TASK, block.size());
    Totals[] parts = new Totals[ranges.count()];
    workers.run(
        parts.length,
        50.0 * r * r * block.size(),
        (part, scratch) -> {
          RowEncoder encoder = new RowEncoder(this);
          parts[part] = new Totals(r);
          for (int i = ranges.from(part); i < ranges.to(part); i++) {
            workers.stopIfCallerInterrupted();
            codes[i] =
                block.weights()[i] > 0
                    ? encoder.finish(table, i, block.squaredLength(i), rhs, guesses)
                    : encoder.encode(table, i).code();
            encoder.addLastRow(block.weights()[i], codes[i], parts[part]);
          }
        });
    Totals totals = new Totals(r);
    for (Totals part : parts) {
      totals.add(part);
    }
    return new CodedRows(codes, totals);
  }

  /** Made on first use, since a batch does not need it. */
  float[][] atomsByColumn() {
    float[][] byColumn = atomsByColumn;
    if (byColumn == null) {
      byColumn = new float[atoms[0].length][atoms.length];
      Vectors.transpose(atoms, 0, byColumn.length, byColumn, 0);
      atomsByColumn = byColumn;
    }
    return byColumn;
  }

  /** The same in double precision, for rows that need it. */
  synchronized double[][] wideAtomsByColumn() {
    if (wideAtomsByColumn == null) {
      wideAtomsByColumn =
          Arrays.stream(atomsByColumn()).map(Vectors::toDoubles).toArray(double[][]::new);
    }
    return wideAtomsByColumn;
  }

  void requireWidth(Table table) {
    int attributes = dictionary.preparation().attributes();
    if (table.width() != attributes) {
      throw new IllegalArgumentException(
          "The row has "
              + table.width()
              + " values and the model codes "
              + attributes
              + " attributes: give one value for each.");
    }
  }
}
