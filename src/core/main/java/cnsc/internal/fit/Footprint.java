package cnsc.internal.fit;

import cnsc.internal.data.Layout;
import cnsc.internal.host.Heap;
import cnsc.internal.host.Refusal;
import cnsc.internal.host.Setting;
import cnsc.internal.model.ModelFile;
import cnsc.internal.options.Settings;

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
    return modelBytes(width) <= ModelFile.LARGEST && Heap.has(bytes(width, false));
  }

  /** Throws unless prepared rows of this width fit, with so many bytes beside them. */
  void require(int width, boolean hasGaps, double more) {
    if (modelBytes(width) > ModelFile.LARGEST) {
      throw new Refusal(
          "The model would be over the limit of 2 GB: lower ",
          Setting.ATOMS,
          ", or use fewer attributes.");
    }
    if (more > 0) {
      Heap.require(
          bytes(width, hasGaps) + more, "lower ", Setting.ATOMS, " or ", Setting.SAMPLE_ROWS);
    } else {
      Heap.require(
          bytes(width, hasGaps), "lower ", Setting.ATOMS, ", or use fewer rows or attributes");
    }
  }

  /** What one more row costs in the fit, beside its values. */
  static double bytesPerRow(int atoms) {
    return PER_CODE * atoms + PER_LINE;
  }

  private double modelBytes(int width) {
    return ((double) Float.BYTES * settings.get(Setting.ATOMS) + PER_LINE) * width;
  }

  private double bytes(int width, boolean hasGaps) {
    int r = settings.get(Setting.ATOMS);
    double codes = rows * (Double.BYTES * r + 24.0);
    double values = rows * layout.bytesPerRow(width, nonzeros) * (hasGaps ? 3 : 1);
    double fit =
        values
            + rows * bytesPerRow(r)
            + PER_GRAM_ENTRY * r * r
            + sketchBytes(width)
            + (settings.get(Setting.RESTARTS) > 1 ? codes : 0);
    double atoms =
        width
            * (r * (PER_ATOM_ENTRY + Float.BYTES * (settings.get(Setting.RESTARTS) - 1.0))
                + PER_LINE);
    return FIXED + atoms + Math.max(fit, codes + outputBytes);
  }

  private double sketchBytes(int width) {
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
