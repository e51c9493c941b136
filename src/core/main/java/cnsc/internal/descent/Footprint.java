package cnsc.internal.descent;

import cnsc.internal.linalg.Workers;
import cnsc.internal.loss.poisson.PoissonLoss;
import cnsc.internal.prepare.Block;
import cnsc.internal.prepare.Layout;
import cnsc.internal.store.Container;
import cnsc.spi.Choices.Compression;
import cnsc.spi.Choices.SparsityAs;
import cnsc.spi.Heap;
import cnsc.spi.Refusal;
import cnsc.spi.Setting;
import java.util.function.Consumer;

/**
 * The most heap that a fit holds at once, so that a job is refused before it starts, and only once.
 *
 * @param outputBytes what the host needs beside the codes, when the fit has ended
 */
public record Footprint(Method method, Shape shape, double outputBytes) {
  /**
   * Bytes for each row and atom: codes, right-hand sides, and their copies for momentum and trials.
   */
  private static final double PER_CODE = 26;

  /** Bytes for each column and atom, with the copies that the model file takes. */
  private static final double PER_ATOM_ENTRY = 40;

  /** Bytes for each nonzero of a sparse code: 8 in the loop, and 12 in the output. */
  private static final double PER_NONZERO = 20;

  /** Bytes for the headers of one row's code, in the loop and in the output. */
  private static final double PER_SPARSE_CODE = 128;

  /** Bytes for each row or column: lengths, weights, the survey's sums and array headers. */
  private static final double PER_LINE = 96;

  /** Bytes for each pair of atoms: the Gram matrices, and under dense codes their partial sums. */
  private static final double PER_GRAM_ENTRY = 256;

  private static final double PER_SPARSE_GRAM_ENTRY = 48;

  /** The threads' buffers, and the classes that a first fit loads. */
  private static final double FIXED = 4 << 20;

  /** Whether the fit has room, with so many bytes beside it. */
  public boolean fits(double more) {
    return modelBytes() <= Container.LARGEST && Heap.has(bytes() + more);
  }

  /** Throws unless the fit has room, with so many bytes beside it. */
  public void require(double more) {
    if (modelBytes() > Container.LARGEST) {
      throw Refusal.format(
          "The model would be over the limit of 2 GB: lower %s, or use fewer attributes.",
          Setting.ATOMS);
    }
    Heap.require(
        bytes() + more,
        "lower ",
        Setting.ATOMS,
        shape.inPasses() ? " or " : ", or use fewer rows or attributes",
        shape.inPasses() ? Setting.SAMPLE_ROWS : "");
  }

  /**
   * Runs descents on some rows side by side if the heap has room for them, with the results that
   * wait their turn, and otherwise one after another.
   */
  public static <T> void runDescents(
      Block rows,
      Method method,
      Workers workers,
      int count,
      Workers.Job<T> job,
      Consumer<T> receiver) {
    double each = new Footprint(method, Shape.of(rows), 0).bytes();
    if (count > 1 && Heap.has(2 * Math.min(count, workers.threads()) * each)) {
      workers.sideBySide(count, job, receiver);
    } else {
      workers.inTurn(count, job, receiver);
    }
  }

  /** What one more row costs in the fit, beside its values. */
  public static double bytesPerRow(Method method, int width) {
    return PER_LINE
        + (method.solvers().sparseCodes()
            ? PER_NONZERO * support(method, width) + PER_SPARSE_CODE
            : PER_CODE * method.atoms());
  }

  /**
   * A generous guess at the nonzeros of a code. Each one must explain more than it costs, which
   * leaves about 1/L of them at the relative sparsity L.
   */
  private static double support(Method method, int width) {
    int most = Math.min(method.atoms(), width);
    return method.solvers().sparseCodes() && method.penalty().meaning() == SparsityAs.RELATIVE
        ? Math.min(most, 16 + 2 / method.penalty().sparsity())
        : most;
  }

  private double modelBytes() {
    return ((double) Float.BYTES * method.atoms() + PER_LINE) * shape.width();
  }

  private double bytes() {
    int width = shape.width();
    double r = method.atoms();
    double codes =
        shape.rows()
            * ((Double.BYTES + Integer.BYTES) * support(method, width) + PER_SPARSE_CODE / 2);
    // Signed codes give the encoder two unknowns for each atom.
    double grams =
        r
            * r
            * (method.solvers().sparseCodes()
                ? PER_SPARSE_GRAM_ENTRY * (method.penalty().signedCodes() ? 2 : 1)
                : PER_GRAM_ENTRY);
    double fit =
        shape.bytes()
            + shape.rows() * bytesPerRow(method, width)
            + grams
            + sketchBytes()
            + lossBytes()
            + (method.starts() > 1 ? codes : 0);
    double atoms =
        width * (r * (PER_ATOM_ENTRY + Float.BYTES * (method.starts() - 1.0)) + PER_LINE);
    return FIXED + atoms + Math.max(fit, codes + outputBytes);
  }

  /** A projection holds each of its two sides twice, and six times while directions are sought. */
  private double sketchBytes() {
    Method.Sketching options = method.sketching();
    if (options.compression() == Compression.GAUSSIAN) {
      double sides =
          (options.kd() < shape.width() ? options.kd() : 0)
              + (options.kn() < shape.rows() ? options.kn() : 0);
      return 2 * Float.BYTES * (shape.rows() + shape.width()) * sides;
    }
    Plan plan = Plan.of(shape, method);
    if (plan == null) {
      return 0;
    }
    int copies = method.solvers().sparseCodes() ? 2 : 6;
    return (double) Float.BYTES
            * plan.directions()
            * (copies * (double) plan.rows() + 6.0 * shape.width())
        + (plan.columns() < shape.width() ? shape.bytes() * plan.rows() / shape.rows() : 0);
  }

  /**
   * Under counts or gaps, the start holds the rows once more. Counts add their nonzeros and the
   * sums of four lanes; gaps add their masks, and in a pass half a Gram matrix for each column.
   */
  private double lossBytes() {
    double r = method.atoms();
    if (method.loss() instanceof PoissonLoss) {
      return shape.bytes()
          + shape.rows() * Layout.SPARSE.bytesPerRow(shape.width(), shape.nonzeros())
          + 4 * (Float.BYTES * r + 16) * shape.width();
    }
    return shape.hasGaps()
        ? 2 * shape.bytes()
            + (shape.inPasses() && !method.solvers().sparseCodes()
                ? 4.0 * shape.width() * r * (r + 3)
                : 0)
        : 0;
  }
}
