package cnsc.internal.loss.squared;

import cnsc.internal.linalg.Scratch;
import cnsc.internal.linalg.Vectors;
import cnsc.internal.linalg.Workers;
import cnsc.internal.loss.AtomViews;
import cnsc.internal.loss.Code;
import cnsc.internal.loss.Coder;
import cnsc.internal.loss.Coder.RowCoder;
import cnsc.internal.loss.Coder.Solution;
import cnsc.internal.loss.Dictionary;
import cnsc.internal.loss.Likelihood;
import cnsc.internal.nnls.CoordinateDescent;
import cnsc.internal.nnls.Quadratic;
import cnsc.internal.nnls.Signs;
import cnsc.internal.prepare.Block;
import cnsc.internal.prepare.PreparedRows;
import cnsc.spi.Table;
import java.util.Arrays;
import java.util.function.Supplier;
import org.apache.commons.math3.stat.StatUtils;

/**
 * Exact codes under the squared error. A complete row needs only its products with the atoms, which
 * a block gives for many rows at once.
 */
final class SquaredCoder implements Coder {
  /** A tile's products with the atoms stay in the cache. */
  private static final int ROWS_PER_TILE = 48;

  /**
   * The HALS guess of a support ends after so many sweeps, or when one moves the codes by a share
   * of what the first did: from zero, and from nearby codes.
   */
  private static final int GUESSING_SWEEPS = 24;

  private static final double COLD_ENOUGH = 0.002;
  private static final double WARM_ENOUGH = 0.05;

  final AtomViews views;
  final FilledLoss.Filling filling;
  final Signs signs;
  final double[][] solverGram;

  /** The solver's Gram matrix in single precision for a large dictionary, and otherwise empty. */
  final float[][] singleGram;

  final boolean noNegativeProducts;

  SquaredCoder(AtomViews views, FilledLoss.Filling filling) {
    this.filling = filling;
    this.views = views;
    Dictionary dictionary = views.dictionary();
    signs =
        new Signs(
            dictionary.size(),
            dictionary.constraint().lambda(),
            dictionary.constraint().signedCodes());
    solverGram = signs.gram(views.gram());
    singleGram =
        Arrays.stream(solverGram)
            .limit(Dictionary.isLarge(signs.size()) ? solverGram.length : 0)
            .map(Vectors::toFloats)
            .toArray(float[][]::new);
    noNegativeProducts = Arrays.stream(solverGram).allMatch(row -> StatUtils.min(row) >= 0);
  }

  @Override
  public RowCoder forRows() {
    return new SquaredRowCoder(this);
  }

  /** With few atoms, HALS across all rows at once guesses their supports for little. */
  @Override
  public Supplier<RowCoder> forBlock(PreparedRows rows, float[][] nearby, Workers workers) {
    if (rows.preparation().zerosAreMissing()) {
      return this::forRows;
    }
    int guessed = singleGram.length > 0 ? 0 : signs.size();
    float[][] products = new float[guessed][rows.block().size()];
    float[][] guesses =
        guessed > 0 && nearby.length == guessed ? nearby : new float[guessed][rows.block().size()];
    if (guessed > 0) {
      rows.block().correlate(views.dictionary().atoms(), products, workers);
      new CoordinateDescent(GUESSING_SWEEPS, nearby.length == 0 ? COLD_ENOUGH : WARM_ENOUGH, 1)
          .improve(
              new Quadratic(views.gram(), products, signs.penalty(), signs.signed()),
              guesses,
              workers);
    }
    return () -> new Tiles(rows, products, guesses);
  }

  /**
   * Encodes a block's rows in ascending order, and fetches their products and guesses tile by tile.
   */
  private final class Tiles implements RowCoder {
    private final SquaredRowCoder single = new SquaredRowCoder(SquaredCoder.this);
    private final Scratch scratch = new Scratch();
    private final PreparedRows rows;
    private final float[][] allProducts;
    private final float[][] allGuesses;
    private final float[][] products = new float[ROWS_PER_TILE][signs.size()];
    private final float[][] guesses;
    private int from;
    private int to;

    Tiles(PreparedRows rows, float[][] allProducts, float[][] allGuesses) {
      this.rows = rows;
      this.allProducts = allProducts;
      this.allGuesses = allGuesses;
      guesses = new float[ROWS_PER_TILE][allGuesses.length];
    }

    @Override
    public Solution refit(Table table, int index, int[] atoms) {
      return single.refit(table, index, atoms);
    }

    @Override
    public Likelihood likelihood(Table table, int index, Code around) {
      return single.likelihood(table, index, around);
    }

    @Override
    public Solution solve(Table table, int index) {
      Block block = rows.block();
      if (block.weights()[index] == 0 || rows.mask(index).observed(block.width()) < block.width()) {
        return single.solve(table, index);
      }
      if (index >= to) {
        from = index;
        to = Math.min(block.size(), from + ROWS_PER_TILE);
        if (allProducts.length == 0) {
          block.correlateRows(from, to, views.byColumn(), products, scratch);
        }
        Vectors.transpose(allProducts, from, to - from, products, 0);
        Vectors.transpose(allGuesses, from, to - from, guesses, 0);
      }
      return single.solve(
          table, index, block.squaredLength(index), products[index - from], guesses[index - from]);
    }
  }
}
