package cnsc.bench;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import weka.classifiers.Classifier;
import weka.classifiers.Evaluation;
import weka.classifiers.lazy.IBk;
import weka.classifiers.meta.FilteredClassifier;
import weka.core.DistanceFunction;
import weka.core.Instances;
import weka.core.SampledDistance;
import weka.core.StableDistance;
import weka.filters.unsupervised.attribute.StableProjection;

/** IBk on re0 under exact and sketched distances. The argument is the kit's folder. */
public final class Neighbours {
  private static final int NEIGHBOURS = 5;

  private Neighbours() {}

  public static void main(String[] arguments) throws Exception {
    Instances data = new DataSets(Path.of(arguments[0])).labelled("re0");
    data.randomize(new Random(1));
    data.stratify(3);
    weka.core.EuclideanDistance exact = new weka.core.EuclideanDistance();
    exact.setDontNormalize(true);
    System.out.println("| Distance | Numbers a row | Accuracy | Seconds |");
    report("Euclidean | all", ibk(exact), data);
    for (int numbers : new int[] {32, 64, 128, 256}) {
      StableProjection projection = new StableProjection();
      projection.setSize(numbers);
      FilteredClassifier projected = new FilteredClassifier();
      projected.setFilter(projection);
      projected.setClassifier(ibk(new StableDistance()));
      report("StableDistance | " + numbers, projected, data);
      for (SampledDistance.Kind kind :
          List.of(SampledDistance.Kind.LP, SampledDistance.Kind.COSINE)) {
        SampledDistance sampled = new SampledDistance();
        sampled.setKind(kind);
        sampled.setSize(numbers / 2);
        report("SampledDistance, " + kind + " | " + numbers, ibk(sampled), data);
      }
    }
  }

  private static IBk ibk(DistanceFunction distance) throws Exception {
    IBk ibk = new IBk(NEIGHBOURS);
    ibk.getNearestNeighbourSearchAlgorithm().setDistanceFunction(distance);
    return ibk;
  }

  private static void report(String label, Classifier classifier, Instances data) throws Exception {
    Evaluation evaluation = new Evaluation(data);
    double seconds =
        Stopwatch.median(
            3,
            () -> {
              classifier.buildClassifier(data.trainCV(3, 0));
              return evaluation.evaluateModel(classifier, data.testCV(3, 0));
            });
    System.out.printf(
        Locale.ROOT, "| %s | %.1f | %.2f |%n", label, evaluation.pctCorrect(), seconds);
  }
}
