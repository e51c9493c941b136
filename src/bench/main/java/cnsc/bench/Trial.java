package cnsc.bench;

import cnsc.Iteration;
import cnsc.internal.descent.Listener;
import cnsc.internal.fit.Given;
import cnsc.internal.fit.Sample;
import cnsc.internal.fit.Trainer;
import cnsc.internal.linalg.Products;
import cnsc.internal.linalg.Vectors;
import cnsc.internal.linalg.Workers;
import cnsc.internal.loss.Factors;
import cnsc.internal.options.Settings;
import cnsc.internal.prepare.Block;
import cnsc.internal.report.Report;
import cnsc.internal.sketch.Uncompressed;
import cnsc.internal.store.FittedModel;
import cnsc.spi.Choices;
import cnsc.spi.Setting;
import cnsc.spi.Table;
import java.util.Arrays;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.apache.commons.math3.stat.descriptive.DescriptiveStatistics;

/**
 * One fit of an experiment.
 *
 * @param loss J / ‖X‖² at the method's own codes
 * @param density the share of those that are nonzero
 * @param milliseconds the median time of an iteration
 * @param curve the loss by iteration
 */
record Trial(
    double loss,
    double density,
    double milliseconds,
    Map<Integer, Double> curve,
    double[][] atoms) {
  private static final Set<Integer> CHECKPOINTS = Set.of(5, 10, 20, 35, 50, 75, 100, 150, 200);

  /**
   * Fits from given atoms. {@code rows} is the table as a block, on which the curve is measured.
   */
  static Trial run(Table table, Block rows, Table start, Settings settings) {
    Recorder recorder = new Recorder(rows, settings.get(Setting.SPARSITY) * rows.typicalLength());
    FittedModel model =
        Trainer.fit(Sample.whole(table), settings, new Given(start, null), recorder).model();
    Report report = model.report();
    boolean published = settings.get(Setting.SOLVER) != Choices.Solver.COORDINATE;
    return new Trial(
        published ? recorder.curve.lastEntry().getValue() : report.loss(),
        published ? recorder.density : report.density(),
        recorder.milliseconds.getPercentile(50),
        recorder.curve,
        Arrays.stream(model.dictionary().atoms()).map(Vectors::toDoubles).toArray(double[][]::new));
  }

  /** Times the iterations, and measures the true loss between some of them, off the clock. */
  private static final class Recorder implements Listener {
    private final Block rows;
    private final double lambda;
    private final DescriptiveStatistics milliseconds = new DescriptiveStatistics();
    private final NavigableMap<Integer, Double> curve = new TreeMap<>();
    private long resumed = System.nanoTime();
    private double density;

    Recorder(Block rows, double lambda) {
      this.rows = rows;
      this.lambda = lambda;
    }

    @Override
    public void iterated(Iteration step, Supplier<Factors> state) {
      milliseconds.addValue((System.nanoTime() - resumed) / 1e6);
      int iteration = (int) milliseconds.getN();
      if (CHECKPOINTS.contains(iteration)) {
        Factors factors = state.get();
        float[][] atoms = factors.dictionary().atoms();
        float[][] codes = factors.codesByAtom(factors.codes().length);
        boolean needsPass = step.estimate() && codes[0].length == rows.size();
        curve.put(iteration, needsPass ? trueLoss(atoms, codes) : step.loss());
        long nonzeros =
            Arrays.stream(codes)
                .map(Vectors::toDoubles)
                .flatMapToDouble(Arrays::stream)
                .filter(g -> g != 0)
                .count();
        density = (double) nonzeros / codes.length / codes[0].length;
      }
      resumed = System.nanoTime();
    }

    private double trueLoss(float[][] atoms, float[][] codes) {
      try (Workers workers = new Workers(0)) {
        float[][] rhs = new float[atoms.length][rows.width()];
        double sum =
            Vectors.dot(
                new Uncompressed(rows).forAtoms(codes, rhs, workers),
                Products.gram(atoms, null, workers));
        for (int j = 0; j < atoms.length; j++) {
          sum += lambda * Vectors.absoluteSum(codes[j], null) - 2 * Vectors.dot(rhs[j], atoms[j]);
        }
        return 1 + sum / rows.energy();
      }
    }
  }
}
