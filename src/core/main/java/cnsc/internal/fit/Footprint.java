package cnsc.internal.fit;

import cnsc.Options.SparsityAs;
import cnsc.internal.loss.Dictionary;
import cnsc.internal.options.Refusal;
import cnsc.internal.options.Setting;
import cnsc.internal.options.Settings;
import cnsc.internal.prepare.Layout;
import cnsc.internal.store.Container;
import cnsc.internal.support.Heap;

/**
 * The most heap that a fit holds at once, so that a job is refused before it starts, and only once.
 *
 * @param rows the number of rows in memory
 * @param nonzeros of one row, on average
 * @param outputBytes what the host needs beside the codes, when the fit has ended
 */
record Footprint(
    Settings settings, double rows, Layout layout, double nonzeros, double outputBytes) {
  /**
   * Bytes for each row and atom: codes, right-hand sides, and their copies for momentum and
   * exchange.
   */
  private static final double PER_CODE = 26;

  /** The same for each column and atom, with the copies that the model file takes. */
  private static final double PER_ATOM_ENTRY = 40;

  /** Bytes for each pair of atoms: the Gram matrices and their partial sums. */
  private static final double PER_GRAM_ENTRY = 256;

  /** The same for a large dictionary, whose Gram matrices have no partial sums. */
  private static final double PER_LARGE_GRAM_ENTRY = 48;

  /** What signed codes add to that, as the encoder then has two unknowns for each atom. */
  private static final double PER_SIGNED_GRAM_ENTRY = 36;

  /** Bytes for each nonzero of a sparse code: 8 in the loop, and 12 in the output. */
  private static final double PER_NONZERO = 20;

  /** The headers of a row's two sparse codes. */
  private static final double PER_SPARSE_CODE = 128;

  /**
   * Bytes for each direction of a sketch and each of its rows and columns: six copies in floats.
   */
  private static final double PER_SKETCH_ENTRY = 24;

  /** Bytes for each row or column: lengths, weights, the survey's sums and array headers. */
  private static final double PER_LINE = 96;

  /** The threads' buffers, and the classes that a first fit loads. */
  private static final double FIXED = 4 << 20;

  /** Whether complete rows of this width fit. */
  boolean fits(int width) {
    return modelBytes(width) <= Container.LARGEST && Heap.has(bytes(width, false, false));
  }

  Footprint in(Layout other) {
    return new Footprint(settings, rows, other, nonzeros, outputBytes);
  }

  /** Throws unless prepared rows of this width fit, with so many bytes beside them. */
  void require(int width, boolean hasGaps, double more) {
    if (modelBytes(width) > Container.LARGEST) {
      throw new Refusal(
          "The model would be over the limit of 2 GB: lower ",
          Setting.ATOMS,
          ", or use fewer attributes.");
    }
    if (more > 0) {
      Heap.require(
          bytes(width, hasGaps, true) + more, "lower ", Setting.ATOMS, " or ", Setting.SAMPLE_ROWS);
    } else {
      Heap.require(
          bytes(width, hasGaps, false),
          "lower ",
          Setting.ATOMS,
          ", or use fewer rows or attributes");
    }
  }

  /** What one more row costs in the fit, beside its values. */
  static double bytesPerRow(Settings settings, int width) {
    return PER_LINE
        + (SparseDescent.suits(settings)
            ? PER_NONZERO * support(settings, width) + PER_SPARSE_CODE
            : PER_CODE * settings.get(Setting.ATOMS));
  }

  /**
   * A generous guess at the nonzeros of a code. Each one must explain more than it costs, which
   * leaves about 1/L of them at the relative sparsity L.
   */
  private static double support(Settings settings, int width) {
    int most = Math.min(settings.get(Setting.ATOMS), width);
    return SparseDescent.suits(settings) && settings.get(Setting.SPARSITY_AS) == SparsityAs.RELATIVE
        ? Math.min(most, 16 + 2 / settings.get(Setting.SPARSITY))
        : most;
  }

  private double modelBytes(int width) {
    return ((double) Float.BYTES * settings.get(Setting.ATOMS) + PER_LINE) * width;
  }

  private double bytes(int width, boolean hasGaps, boolean inPasses) {
    int r = settings.get(Setting.ATOMS);
    double codes =
        rows * ((Double.BYTES + Integer.BYTES) * support(settings, width) + PER_SPARSE_CODE / 2);
    double values =
        rows * layout.bytesPerRow(width, nonzeros) * (hasGaps ? 3 : 1)
            + (settings.isPoisson()
                ? rows
                    * (2 * Layout.SPARSE.bytesPerRow(width, nonzeros)
                        + layout.bytesPerRow(width, nonzeros)
                        + 2.0 * Float.BYTES * r)
                : 0);
    double fit =
        values
            + rows * bytesPerRow(settings, width)
            + bytesPerGramEntry(hasGaps) * r * r
            + sketchBytes(width)
            + (settings.get(Setting.RESTARTS) > 1 ? codes : 0);
    double atoms =
        width
            * (r * (PER_ATOM_ENTRY + Float.BYTES * (settings.get(Setting.RESTARTS) - 1.0))
                + PER_LINE);
    // A pass over rows with gaps may sum a Gram matrix for each column.
    double columnGrams =
        hasGaps && (settings.zerosAreMissing() || !Dictionary.isLarge(r)) && inPasses
            ? 4.0 * width * r * (r + 3)
            : 0;
    return FIXED + atoms + columnGrams + Math.max(fit, codes + outputBytes);
  }

  /** Gaps and a wanted density are solved on Gram matrices of each thread's own. */
  private double bytesPerGramEntry(boolean hasGaps) {
    if (!SparseDescent.suits(settings)
        || hasGaps
        || settings.get(Setting.SPARSITY_AS) == SparsityAs.DENSITY) {
      return PER_GRAM_ENTRY;
    }
    return PER_LARGE_GRAM_ENTRY + (settings.signedCodes() ? PER_SIGNED_GRAM_ENTRY : 0);
  }

  private double sketchBytes(int width) {
    if (SparseDescent.suits(settings)) {
      return 2.0
          * Float.BYTES
          * SparseDescent.directions(settings, layout, width)
          * (rows + 2.0 * width);
    }
    int r = settings.get(Setting.ATOMS);
    double sampled = Plan.sampledRows((int) rows, r);
    double projected =
        PER_SKETCH_ENTRY
            * Math.min(Plan.directions(settings), Math.min(sampled, width))
            * (sampled + width);
    return switch (settings.get(Setting.COMPRESSION)) {
      case NONE -> 0;
      case ADAPTIVE -> projected;
      case AUTO ->
          layout == Layout.DENSE ? projected : sampled * layout.bytesPerRow(width, nonzeros);
      case GAUSSIAN ->
          2.0 * Float.BYTES * (rows + width) * (side(Setting.KD, width) + side(Setting.KN, rows));
    };
  }

  private double side(Setting<Integer> projection, double size) {
    return settings.get(projection) < size ? settings.get(projection) : 0;
  }
}
