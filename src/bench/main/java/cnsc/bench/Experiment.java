package cnsc.bench;

import static java.util.Objects.requireNonNull;

import cnsc.internal.linalg.Vectors;
import cnsc.internal.linalg.Workers;
import cnsc.internal.options.Settings;
import cnsc.internal.prepare.ArrayTable;
import cnsc.internal.prepare.Block;
import cnsc.internal.prepare.Layout;
import cnsc.internal.prepare.Preparation;
import cnsc.spi.Choices;
import cnsc.spi.Setting;
import cnsc.spi.Table;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import me.tongfei.progressbar.ProgressBar;
import org.apache.commons.math3.stat.descriptive.DescriptiveStatistics;

/**
 * One solver on one data set, without compression and at several projection sizes. All runs share
 * one start; the repeats differ in their projections.
 *
 * @param sides the options that are set to k
 */
record Experiment(
    String data,
    String solver,
    int atoms,
    double sparsity,
    List<String> sides,
    List<Integer> sizes,
    int repeats) {
  /** The runs of an experiment; {@code projected} has the repeats for each k. */
  record Result(
      Experiment experiment, Trial whole, Trial adaptive, Map<Integer, List<Trial>> projected) {
    DescriptiveStatistics at(int k, ToDoubleFunction<Trial> measure) {
      return new DescriptiveStatistics(
          requireNonNull(projected.get(k)).stream().mapToDouble(measure).toArray());
    }

    /** Eq. 11. */
    double relativeLoss(Trial trial) {
      return trial.loss() / whole.loss();
    }
  }

  int trials() {
    return 2 + sizes.size() * repeats;
  }

  Result run(Table table, ProgressBar progress) {
    Block rows;
    try (Workers workers = new Workers(0)) {
      float[] weights = Vectors.toFloats(Vectors.ones(table.size()));
      rows = Layout.suiting(table).load(table, Preparation.none(table), weights, workers);
    }
    Random random = new Random(1);
    Table start =
        new ArrayTable(
            Stream.generate(() -> random.doubles(table.width()).toArray())
                .limit(atoms)
                .toArray(double[][]::new));
    Function<Settings, Trial> fit =
        settings -> {
          progress.step().setExtraMessage(data + ", " + solver);
          return Trial.run(table, rows, start, settings);
        };

    Settings common =
        Settings.DEFAULTS
            .with(Setting.SCALE, Choices.Scale.NONE)
            .with(Setting.ATOMS, atoms)
            .with(Setting.SPARSITY, sparsity);
    Settings published = common.withText(Setting.SOLVER, solver).with(Setting.TOLERANCE, 0.0);
    Trial whole = fit.apply(published.withText(Setting.COMPRESSION, "none"));
    Map<Integer, List<Trial>> projected = new TreeMap<>();
    for (int k : sizes) {
      Settings gaussian =
          published
              .withText(Setting.COMPRESSION, "gaussian")
              .with(Setting.KD, sides.contains("kd") ? k : 0)
              .with(Setting.KN, sides.contains("kn") ? k : 0);
      projected.put(
          k,
          LongStream.rangeClosed(1, repeats)
              .mapToObj(seed -> fit.apply(gaussian.with(Setting.SEED, seed)))
              .toList());
    }
    return new Result(
        this, whole, fit.apply(common.withText(Setting.COMPRESSION, "adaptive")), projected);
  }
}
