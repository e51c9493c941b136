package cnsc.internal.loss;

import cnsc.internal.host.HeldRows;
import cnsc.internal.host.Portion;
import cnsc.internal.host.Table;
import cnsc.internal.linalg.Grams;
import cnsc.internal.linalg.Ranges;
import cnsc.internal.linalg.Scratch;
import cnsc.internal.linalg.Vectors;
import cnsc.internal.linalg.Workers;
import cnsc.internal.nnls.CoordinateDescent;
import cnsc.internal.nnls.Quadratic;
import cnsc.internal.nnls.Signs;
import cnsc.internal.prepare.Block;
import cnsc.internal.prepare.Layout;
import cnsc.internal.prepare.TableView;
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
  private static final int ROWS_PER_TILE = 48;
  private static final int GUESSING_SWEEPS = 24;

  /**
   * The HALS guess ends when a sweep moves the codes by this share of what its first sweep did:
   * from zero, and from nearby codes.
   */
  private static final double COLD_ENOUGH = 0.002;

  private static final double WARM_ENOUGH = 0.05;

  private static final int MOST_TASKS = 64;

  /** Gives some rows' products with the atoms, and guesses of their codes if it has any. */
  private interface Tiles {
    void fill(int from, int to, float[][] products, float[][] guesses, Scratch scratch);
  }

  final Dictionary dictionary;

  /** The dictionary's index of each atom in the encoder's order. */
  final int[] order;

  final int[] place;
  final float[][] atoms;

  /** In the encoder's order. */
  final @Nullable Prior prior;

  final Signs signs;
  final double[][] gram;
  final double[][] solverGram;

  /** For the solver of large dictionaries, and null for others. */
  final float @Nullable [][] singleGram;

  final boolean noNegativeProducts;
  private volatile float @Nullable [][] atomsByColumn;
  private double @Nullable [][] wideAtomsByColumn;
  private double @Nullable [] atomSums;

  public Encoder(Dictionary dictionary, Workers workers) {
    this.dictionary = dictionary;
    float[][] given = dictionary.atoms();
    Integer[] sorted = new Integer[given.length];
    Arrays.setAll(sorted, j -> j);
    Arrays.sort(sorted, (a, b) -> Arrays.compare(given[b], given[a]));
    order = new int[given.length];
    place = new int[given.length];
    for (int j = 0; j < order.length; j++) {
      order[j] = sorted[j];
      place[order[j]] = j;
    }
    Dictionary ordered = dictionary.reordered(order);
    atoms = ordered.atoms();
    prior = ordered.prior();
    signs = new Signs(atoms.length, dictionary.lambda(), dictionary.signedCodes());
    gram = Grams.exact(atoms, workers);
    solverGram = signs.gram(gram);
    singleGram =
        Dictionary.isLarge(atoms.length)
            ? Arrays.stream(solverGram).map(Vectors::toFloats).toArray(float[][]::new)
            : null;
    boolean nonnegative = true;
    for (double[] row : solverGram) {
      for (double product : row) {
        nonnegative &= product >= 0;
      }
    }
    noNegativeProducts = nonnegative;
  }

  /** Builds one on so many threads, where 0 means all cores. */
  public static Encoder of(Dictionary dictionary, int threads) {
    try (Workers workers = new Workers(threads)) {
      return new Encoder(dictionary, workers);
    }
  }

  /** ‖g·F‖², at a cost that does not grow with the columns. */
  double squaredLengthOfMix(Code code) {
    double sum = 0;
    for (int t = 0; t < code.atoms().length; t++) {
      for (int u = 0; u < code.atoms().length; u++) {
        sum +=
            code.values()[t]
                * gram[place[code.atoms()[t]]][place[code.atoms()[u]]]
                * code.values()[u];
      }
    }
    return sum;
  }

  /** A workspace in which one thread encodes row after row. */
  public RowEncoder forSingleRows() {
    return new RowEncoder(this);
  }

  /** The codes of all rows of a table. It works block by block, so only they grow with the rows. */
  public Code[] encode(Table table, int threads) {
    byte[] kept = table instanceof Portion rows ? rows.keptCodes() : null;
    if (kept != null) {
      return CodeBytes.read(kept, table.size(), order);
    }
    Code[] codes = new Code[table.size()];
    if (codes.length == 0) {
      return codes;
    }
    dictionary.preparation().requireWidth(table);
    double bytesPerRow =
        dictionary
                .layout()
                .bytesPerRow(dictionary.preparation().width(), Layout.nonzerosPerRow(table))
            + (singleGram == null ? 8.0 * atoms.length : 0);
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

  /**
   * Offers a block its codes, with the atoms in this encoder's order, which sorting leaves alone.
   */
  public void offer(Code[] codes, Portion rows) {
    rows.keepCodes(() -> CodeBytes.of(codes, place));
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
   *     the time taken and nothing else, and a large dictionary does not use them
   */
  public CodedRows encode(Table table, Block block, float @Nullable [][] nearby, Workers workers) {
    int r = atoms.length;
    Tiles tiles =
        dictionary.solvesByValues()
            ? (from, to, products, guesses, scratch) -> {}
            : singleGram == null
                ? guessed(block, nearby, workers)
                : (from, to, products, guesses, scratch) ->
                    block.correlateRows(from, to, atomsByColumn(), products, scratch);
    Code[] codes = new Code[block.size()];
    Ranges ranges = Ranges.ofAtMost(ROWS_PER_TASK, block.size()).limit(MOST_TASKS);
    Totals[] parts = new Totals[ranges.count()];
    workers.run(
        parts.length,
        50.0 * r * r * block.size(),
        (part, scratch) -> {
          RowEncoder encoder = new RowEncoder(this);
          parts[part] = new Totals(r);
          float[][] products = new float[ROWS_PER_TILE][r];
          float[][] guesses =
              singleGram == null ? new float[ROWS_PER_TILE][r] : new float[ROWS_PER_TILE][];
          for (int from = ranges.from(part); from < ranges.to(part); from += ROWS_PER_TILE) {
            int to = Math.min(ranges.to(part), from + ROWS_PER_TILE);
            tiles.fill(from, to, products, guesses, scratch);
            for (int i = from; i < to; i++) {
              workers.stopIfCallerInterrupted();
              if (block.weights()[i] > 0) {
                codes[i] =
                    encoder.finish(
                        table, i, block.squaredLength(i), products[i - from], guesses[i - from]);
                encoder.addLastRow(block.weights()[i], codes[i], parts[part]);
              } else {
                codes[i] = encoder.encode(table, i).code();
              }
            }
          }
        });
    Totals totals = new Totals(r);
    for (Totals part : parts) {
      totals.add(part);
    }
    return new CodedRows(codes, totals);
  }

  /** Codes (r × n) that are close enough to the exact ones for an atom step, at half their cost. */
  public float[][] nearlyExact(Block block, Workers workers) {
    float[][] guessed = guess(products(block, workers), null, workers);
    return Arrays.stream(place).mapToObj(j -> guessed[j]).toArray(float[][]::new);
  }

  private Tiles guessed(Block block, float @Nullable [][] nearby, Workers workers) {
    float[][] rhs = products(block, workers);
    float[][] guessed = guess(rhs, nearby, workers);
    return (from, to, products, guesses, scratch) -> {
      Vectors.transpose(rhs, from, to - from, products, 0);
      Vectors.transpose(guessed, from, to - from, guesses, 0);
    };
  }

  private float[][] products(Block block, Workers workers) {
    float[][] rhs = new float[atoms.length][block.size()];
    block.correlate(atoms, rhs, workers);
    return rhs;
  }

  /** With few atoms, HALS across all rows at once guesses their supports for little. */
  private float[][] guess(float[][] rhs, float @Nullable [][] nearby, Workers workers) {
    float[][] guessed = new float[rhs.length][];
    Arrays.setAll(guessed, j -> nearby == null ? new float[rhs[j].length] : nearby[order[j]]);
    new CoordinateDescent(GUESSING_SWEEPS, nearby == null ? COLD_ENOUGH : WARM_ENOUGH)
        .improve(
            new Quadratic(gram, rhs, dictionary.lambda(), dictionary.signedCodes()),
            guessed,
            workers);
    return guessed;
  }

  /** Made on first use, since a batch on few atoms does not need it. */
  float[][] atomsByColumn() {
    float[][] byColumn = atomsByColumn;
    if (byColumn == null) {
      byColumn = new float[atoms[0].length][atoms.length];
      Vectors.transpose(atoms, 0, byColumn.length, byColumn, 0);
      atomsByColumn = byColumn;
    }
    return byColumn;
  }

  /** Σ f over all columns, for each atom. */
  synchronized double[] atomSums() {
    if (atomSums == null) {
      atomSums =
          Arrays.stream(atoms).mapToDouble(atom -> Vectors.absoluteSum(atom, null)).toArray();
    }
    return atomSums;
  }

  /** The same in double precision, for rows that need it. */
  synchronized double[][] wideAtomsByColumn() {
    if (wideAtomsByColumn == null) {
      wideAtomsByColumn =
          Arrays.stream(atomsByColumn()).map(Vectors::toDoubles).toArray(double[][]::new);
    }
    return wideAtomsByColumn;
  }
}
