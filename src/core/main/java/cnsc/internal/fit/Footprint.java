package cnsc.internal.fit;

import cnsc.internal.loss.Dictionary;
import cnsc.internal.loss.Loss;
import cnsc.internal.options.Settings;
import cnsc.internal.prepare.Layout;
import cnsc.internal.store.Container;
import cnsc.spi.Choices.Compression;
import cnsc.spi.Choices.Solver;
import cnsc.spi.Choices.SparsityAs;
import cnsc.spi.Heap;
import cnsc.spi.Refusal;
import cnsc.spi.Setting;
import cnsc.spi.Table;

/**
 * The most heap that a fit holds at once, so that a job is refused before it starts, and only once.
 *
 * @param outputBytes what the host needs beside the codes, when the fit has ended
 */
record Footprint(Settings settings, Loss loss, Loss.Shape shape, double outputBytes) {
  /**
   * Bytes for each row and atom: codes, right-hand sides, and their copies for momentum and trials.
   */
  private static final double PER_CODE = 26;

  /** Bytes for each column and atom, with the copies that the model file takes. */
  private static final double PER_ATOM_ENTRY = 40;

  /**
   * Bytes for each nonzero of a sparse code, 8 in the loop and 12 in the output; and for the
   * headers of both.
   */
  private static final double PER_NONZERO = 20;

  private static final double PER_SPARSE_CODE = 128;

  /** Bytes for each row or column: lengths, weights, the survey's sums and array headers. */
  private static final double PER_LINE = 96;

  /** The threads' buffers, and the classes that a first fit loads. */
  private static final double FIXED = 4 << 20;

  /** The footprint of a table in memory, whose prepared rows have this width. */
  static Footprint of(Table table, int width, Layout layout, Settings settings, Loss loss) {
    return new Footprint(
        settings,
        loss,
        new Loss.Shape(table.size(), width, layout, Layout.nonzerosPerRow(table), false),
        table.outputBytes());
  }

  boolean fits(double more) {
    return modelBytes() <= Container.LARGEST && Heap.has(bytes() + more);
  }

  /** Throws unless the fit has room, with so many bytes beside it. */
  void require(double more) {
    if (modelBytes() > Container.LARGEST) {
      throw new Refusal(
          "The model would be over the limit of 2 GB: lower ",
          Setting.ATOMS,
          ", or use fewer attributes.");
    }
    Heap.require(
        bytes() + more,
        "lower ",
        Setting.ATOMS,
        shape.inPasses() ? " or " : ", or use fewer rows or attributes",
        shape.inPasses() ? Setting.SAMPLE_ROWS : "");
  }

  /** What one more row costs in the fit, beside its values. */
  static double bytesPerRow(Settings settings, int width) {
    return PER_LINE
        + (hasSparseCodes(settings)
            ? PER_NONZERO * support(settings, width) + PER_SPARSE_CODE
            : PER_CODE * settings.get(Setting.ATOMS));
  }

  private static boolean hasSparseCodes(Settings settings) {
    return Dictionary.isLarge(settings.get(Setting.ATOMS))
        && settings.get(Setting.SOLVER) == Solver.COORDINATE
        && settings.get(Setting.COMPRESSION) != Compression.GAUSSIAN;
  }

  /**
   * A generous guess at the nonzeros of a code. Each one must explain more than it costs, which
   * leaves about 1/L of them at the relative sparsity L.
   */
  private static double support(Settings settings, int width) {
    int most = Math.min(settings.get(Setting.ATOMS), width);
    return hasSparseCodes(settings) && settings.get(Setting.SPARSITY_AS) == SparsityAs.RELATIVE
        ? Math.min(most, 16 + 2 / settings.sparsity())
        : most;
  }

  private double modelBytes() {
    return ((double) Float.BYTES * settings.get(Setting.ATOMS) + PER_LINE) * shape.width();
  }

  private double bytes() {
    int width = shape.width();
    int restarts = settings.get(Setting.RESTARTS);
    double codes =
        shape.rows()
            * ((Double.BYTES + Integer.BYTES) * support(settings, width) + PER_SPARSE_CODE / 2);
    double fit =
        shape.rows()
                * (shape.layout().bytesPerRow(width, shape.nonzeros())
                    + bytesPerRow(settings, width))
            + loss.bytes(settings, shape)
            + (restarts > 1 ? codes : 0);
    double atoms =
        width
            * (settings.get(Setting.ATOMS) * (PER_ATOM_ENTRY + Float.BYTES * (restarts - 1.0))
                + PER_LINE);
    return FIXED + atoms + Math.max(fit, codes + outputBytes);
  }
}
