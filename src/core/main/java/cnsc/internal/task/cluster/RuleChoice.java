package cnsc.internal.task.cluster;

import cnsc.internal.linalg.Vectors;
import cnsc.internal.report.Note;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.apache.commons.math3.util.MathArrays;

/**
 * The partition whose clusters tell most about the clusters of a row's neighbours. That measure
 * suits clusters of any shape, and is low for a partition that has collapsed into one cluster.
 *
 * @param note the choice with its evidence
 */
record RuleChoice(Partition partition, Note note) {
  /** A difference of so many standard errors arises by chance once in forty times. */
  static final double CLEARLY = 2;

  /** A partition with the information that it gives for each node of the graph. */
  private record Measured(Partition partition, double[] information, double[] shares) {
    double mean() {
      return Vectors.dot(information, shares);
    }

    boolean clearlyBeats(Measured other) {
      double gain = mean() - other.mean();
      double variance = 0;
      for (int i = 0; i < shares.length; i++) {
        variance += Math.pow(shares[i] * (information[i] - other.information[i] - gain), 2);
      }
      // A mean over pairs has twice the standard error, as a row stands at both ends of its edges.
      return gain > CLEARLY * 2 * Math.sqrt(variance);
    }

    String inWords() {
      return String.format(Locale.ROOT, "%s %.2f", partition.rule(), mean() / Math.log(2));
    }
  }

  /** The first candidate stays unless another clearly beats it, or has more clusters. */
  static RuleChoice among(List<Partition> candidates, CodedSample sample, Graph graph) {
    double[] shares = MathArrays.normalizeArray(graph.weights(), 1);
    List<Measured> all =
        candidates.stream()
            .map(
                partition ->
                    new Measured(partition, graph.information(sample.labels(partition)), shares))
            .toList();
    Measured first = all.get(0);
    Partition best =
        all.stream()
            .filter(
                other ->
                    other.clearlyBeats(first)
                        || other.partition().size() > first.partition().size())
            .max(Comparator.comparingDouble(Measured::mean))
            .orElse(first)
            .partition();
    String evidence = all.stream().map(Measured::inWords).collect(Collectors.joining(", "));
    return new RuleChoice(best, Note.Topic.RULE.of(best.rule(), evidence));
  }
}
