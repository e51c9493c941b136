package cnsc.internal.fit;

import cnsc.Options.Compression;
import cnsc.internal.data.Block;
import cnsc.internal.data.Layout;
import cnsc.internal.math.Tune;
import cnsc.internal.options.Setting;
import cnsc.internal.options.Settings;
import org.jspecify.annotations.Nullable;

/**
 * How much of the data the adaptive method looks at before it turns to all of it.
 *
 * @param rows the size of the sample
 * @param width the sketch's k, or 0 if the sample is not projected
 */
record Plan(int rows, int width) {
  /** Atoms fitted to m rows lose about r/m more than those fitted to all. */
  private static final int ROWS_PER_ATOM = Tune.i("rpa", 160);

  private static final int FEWEST_ROWS = Tune.i("fr", 4000);
  private static final int SPARE_DIRECTIONS = Tune.i("spare", 40);

  /** Compression must save this factor in an iteration, to pay for its sketch and the polish. */
  private static final double WORTHWHILE = 2.5;

  /** What a product with a sparse row's value costs, in dense multiply-adds. */
  private static final double SPARSE_COST = 4;

  /** The r × r products of one iteration for each row and column: the sweeps and a Gram matrix. */
  private static final double SWEEPS = 5;

  /** Null if the data is best left whole. */
  static @Nullable Plan of(Settings settings, Block block, Method method) {
    int r = settings.get(Setting.ATOMS);
    int wanted = (int) Math.min(Integer.MAX_VALUE, Math.max(FEWEST_ROWS, (long) ROWS_PER_ATOM * r));
    int rows = block.size() > 1.5 * wanted ? wanted : block.size();
    int chosenWidth = settings.get(Setting.SKETCH_WIDTH);
    int width =
        Math.min(
            chosenWidth > 0 ? chosenWidth : r + SPARE_DIRECTIONS, Math.min(rows, block.width()));
    Plan projected = new Plan(rows, width);
    Compression compression = settings.get(Setting.COMPRESSION);
    if (compression != Compression.AUTO || method.published()) {
      return compression == Compression.ADAPTIVE ? projected : null;
    }
    Plan sampled = new Plan(rows, 0);
    boolean projects =
        block.layout() == Layout.DENSE
            && WORTHWHILE * projected.cost(block, r) < sampled.cost(block, r);
    Plan best = projects ? projected : sampled;
    return WORTHWHILE * best.cost(block, r) < new Plan(block.size(), 0).cost(block, r)
        ? best
        : null;
  }

  /** Multiply-adds in one iteration. */
  private double cost(Block block, int r) {
    double sides = (double) rows + block.width();
    double values =
        (double) block.stored()
            * rows
            / block.size()
            * (block.layout() == Layout.SPARSE ? SPARSE_COST : 1);
    return 2.0 * r * (width > 0 ? width * sides : values) + SWEEPS * r * r * sides;
  }

  String describe(Block block) {
    String sample = rows < block.size() ? "a sample of about " + rows + " rows" : "all rows";
    return "adaptive, " + sample + (width > 0 ? " on " + width + " directions" : "");
  }
}
