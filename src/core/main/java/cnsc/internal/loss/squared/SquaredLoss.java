package cnsc.internal.loss.squared;

import cnsc.internal.loss.AtomViews;
import cnsc.internal.loss.Batch;
import cnsc.internal.loss.Coder;
import cnsc.internal.loss.Constraint;
import cnsc.internal.loss.Dictionary;
import cnsc.internal.loss.EarlierRows;
import cnsc.internal.loss.Loss;
import cnsc.internal.loss.Problem;
import cnsc.internal.loss.Stage;
import cnsc.internal.options.Settings;
import cnsc.internal.prepare.Block;
import cnsc.internal.prepare.Layout;
import cnsc.internal.prepare.PreparedRows;
import cnsc.internal.sketch.Uncompressed;
import cnsc.spi.Setting;
import java.util.List;
import java.util.Locale;

/**
 * The squared error of complete rows. Both half-steps need only two small matrices, so a sketch or
 * a sample can stand in for the rows until a last polish.
 */
public record SquaredLoss() implements Loss {
  /** A polish that gains more than this many tolerances shows that the sketch missed something. */
  static final double POLISH_LOOSENESS = 1.5;

  /** Bytes for each pair of atoms: the Gram matrices, and for few atoms their partial sums. */
  private static final double PER_GRAM_ENTRY = 256;

  private static final double PER_LARGE_GRAM_ENTRY = 48;

  /**
   * Bytes for each direction of a sketch and each of its rows and columns: six copies in floats.
   */
  private static final double PER_SKETCH_ENTRY = 24;

  /** A problem on other rows, with the same atoms, under this loss. */
  public static Problem on(Block rows, Problem problem, Constraint constraint, Settings settings) {
    return problem.with(
        PreparedRows.of(rows), problem.dictionary().with(new SquaredLoss(), constraint), settings);
  }

  @Override
  public List<Stage> stages(Problem problem) {
    return SparseCodes.suit(problem.settings())
        ? new LargeStages(problem).list()
        : new SketchStages(problem).list();
  }

  /** The codes of a pass need only be nearly exact. */
  @Override
  public Batch batch(Problem problem) {
    return Dictionary.isLarge(problem.size())
        ? new SparseCodes(problem, problem.block(), null, null)
        : new DenseCodes(
            problem, new Uncompressed(problem.block(), problem.size(), problem.workers()), null);
  }

  @Override
  public EarlierRows.StandIn earlier(Problem problem, EarlierRows rows) {
    return new EarlierMoments(problem, rows)::statistics;
  }

  @Override
  public Coder coder(AtomViews atoms) {
    return new SquaredCoder(atoms);
  }

  @Override
  public double bytes(Settings settings, Shape shape) {
    double r = settings.get(Setting.ATOMS);
    int width = shape.width();
    if (SparseCodes.suit(settings)) {
      // Signed codes give the encoder two unknowns for each atom.
      return PER_LARGE_GRAM_ENTRY * r * r * (settings.signedCodes() ? 2 : 1)
          + 2.0
              * Float.BYTES
              * LargeStages.directions(settings, shape.layout(), width)
              * (shape.rows() + 2.0 * width);
    }
    double sampled = Plan.sampleSize((int) shape.rows(), (int) r);
    double projected =
        PER_SKETCH_ENTRY
            * Math.min(Plan.directions(settings), Math.min(sampled, width))
            * (sampled + width);
    int kd = settings.get(Setting.KD);
    int kn = settings.get(Setting.KN);
    return PER_GRAM_ENTRY * r * r
        + switch (settings.get(Setting.COMPRESSION)) {
          case NONE -> 0;
          case ADAPTIVE -> projected;
          case AUTO ->
              shape.layout() == Layout.DENSE
                  ? projected
                  : sampled * shape.layout().bytesPerRow(width, shape.nonzeros());
          case GAUSSIAN ->
              2.0
                  * Float.BYTES
                  * (shape.rows() + width)
                  * ((kd < width ? kd : 0) + (kn < shape.rows() ? kn : 0));
        };
  }

  @Override
  public String reference(Dictionary dictionary) {
    return String.format(
        Locale.ROOT,
        "the data's squared length (lambda %.4g)",
        dictionary.constraint().lambda() * dictionary.preparation().unit());
  }

  @Override
  public double error(double value, double predicted) {
    return (value - predicted) * (value - predicted);
  }
}
