package cnsc.bench;

import cnsc.internal.picture.Charts;
import cnsc.internal.picture.Grid;
import cnsc.internal.picture.ImageShape;
import cnsc.internal.picture.Mosaic;
import java.awt.Dimension;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import org.jfree.chart.JFreeChart;
import org.jfree.chart.renderer.xy.XYErrorRenderer;
import org.jfree.data.xy.XYSeries;
import org.jfree.data.xy.XYSeriesCollection;
import org.jfree.data.xy.YIntervalSeries;
import org.jfree.data.xy.YIntervalSeriesCollection;

/** Draws the experiments: a line of four charts for each. */
final class PaperFigures {
  private PaperFigures() {}

  static void save(List<Experiment.Result> results, Path folder) throws IOException {
    Map<String, List<JFreeChart>> figures = new TreeMap<>();
    for (Experiment.Result result : results) {
      String figure = result.experiment().solver().equals("lars") ? "paper.png" : "poster.png";
      Collections.addAll(
          figures.computeIfAbsent(figure, name -> new ArrayList<>()),
          curves(result),
          bySize(result, "relative loss", result::relativeLoss),
          bySize(result, "share of nonzero codes", Trial::density),
          bySize(result, "ms an iteration", Trial::milliseconds));
      if (result.experiment().data().equals("yale")) {
        dictionaries(result).save(result.experiment().atoms(), folder.resolve("yale-atoms.png"));
      }
    }
    for (Map.Entry<String, List<JFreeChart>> figure : figures.entrySet()) {
      Grid.ofCharts(figure.getValue().size(), new Dimension(340, 260), figure.getValue()::get)
          .save(4, folder.resolve(figure.getKey()));
    }
  }

  private static JFreeChart curves(Experiment.Result result) {
    XYSeriesCollection lines = new XYSeriesCollection();
    lines.addSeries(curve("uncompressed", List.of(result.whole())));
    lines.addSeries(curve("adaptive (estimate)", List.of(result.adaptive())));
    result.projected().forEach((k, trials) -> lines.addSeries(curve("k = " + k, trials)));
    return Charts.lines(title(result), "iteration", "loss", lines);
  }

  private static XYSeries curve(String name, List<Trial> trials) {
    XYSeries series = new XYSeries(name);
    trials.stream()
        .flatMap(trial -> trial.curve().entrySet().stream())
        .collect(
            Collectors.groupingBy(
                Map.Entry::getKey, Collectors.averagingDouble(Map.Entry::getValue)))
        .forEach(series::add);
    return series;
  }

  private static JFreeChart bySize(
      Experiment.Result result, String label, ToDoubleFunction<Trial> measure) {
    YIntervalSeries whole = new YIntervalSeries("uncompressed");
    YIntervalSeries adaptive = new YIntervalSeries("adaptive");
    YIntervalSeries gaussian = new YIntervalSeries("gaussian ± deviation");
    for (int k : result.experiment().sizes()) {
      add(whole, k, measure.applyAsDouble(result.whole()), 0);
      add(adaptive, k, measure.applyAsDouble(result.adaptive()), 0);
      add(
          gaussian,
          k,
          result.at(k, measure).getMean(),
          result.at(k, measure).getStandardDeviation());
    }
    YIntervalSeriesCollection lines = new YIntervalSeriesCollection();
    List.of(whole, adaptive, gaussian).forEach(lines::addSeries);
    XYErrorRenderer renderer = new XYErrorRenderer();
    renderer.setDefaultLinesVisible(true);
    renderer.setDefaultShapesVisible(false);
    renderer.setDrawXError(false);
    return Charts.lines(title(result), Charts.axis("k"), Charts.axis(label), lines, renderer);
  }

  private static void add(YIntervalSeries series, int k, double value, double spread) {
    series.add(k, value, value - spread, value + spread);
  }

  private static String title(Experiment.Result result) {
    return result.experiment().data() + ", " + result.experiment().solver();
  }

  /** The paper's Figure 1: a line of atoms for NSC, and one for each k. */
  private static Grid dictionaries(Experiment.Result result) {
    List<double[]> atoms = new ArrayList<>(List.of(result.whole().atoms()));
    int count = atoms.size();
    List<String> captions = new ArrayList<>(Collections.nCopies(count, "NSC"));
    result
        .projected()
        .forEach(
            (k, trials) -> {
              Collections.addAll(atoms, trials.get(0).atoms());
              captions.addAll(Collections.nCopies(count, "k = " + k));
            });
    ImageShape shape = new ImageShape(32, 32, false);
    return Mosaic.of(
        atoms.size(), shape, Mosaic.SIDE, t -> shape.draw(atoms.get(t)), captions::get);
  }
}
