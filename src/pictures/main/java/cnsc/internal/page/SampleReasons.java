package cnsc.internal.page;

import cnsc.Classifier;
import cnsc.Explanation;
import cnsc.Schema;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * One row's prediction with its strongest reasons, as an example on a classifier's page.
 *
 * @param label the row's actual class, or empty
 * @param byAttribute whether the reasons are attributes, and not atoms
 */
record SampleReasons(
    String name, String label, String prediction, boolean byAttribute, List<Card.Bar> bars) {
  /** Among so many rows, a class of one in a hundred is nearly always predicted for some. */
  private static final int CANDIDATES = 500;

  /** So many cards fill a screen. */
  private static final int EXAMPLES = 6;

  private static final int REASONS = 5;

  private record Candidate(long index, double prediction, List<String> cells) {}

  /**
   * Explains a few rows: of each predicted class in turn, or from low to high predicted numbers.
   */
  static List<SampleReasons> of(Classifier classifier, PageData data) throws IOException {
    List<Candidate> candidates = new ArrayList<>();
    data.reader()
        .read(
            data.sample(CANDIDATES),
            batch -> {
              double[] predictions = classifier.predict(batch.rows(), 0);
              for (int t = 0; t < predictions.length; t++) {
                candidates.add(
                    new Candidate(batch.indices()[t], predictions[t], batch.cells().get(t)));
              }
            });
    RowLabels found =
        RowLabels.of(
            classifier.schema(),
            data.columns(),
            candidates.stream().map(Candidate::cells).toList());
    RowLabels labels = data.showsNames() ? found : found.withoutNames();
    Set<Long> chosen =
        (classifier.classes().isEmpty() ? fromLowToHigh(candidates) : classesInTurn(candidates))
            .stream().limit(EXAMPLES).map(Candidate::index).collect(Collectors.toSet());

    int actual = classColumn(classifier, data);
    List<SampleReasons> examples = new ArrayList<>();
    data.reader()
        .read(
            chosen::contains,
            batch -> {
              List<Explanation> explanations = classifier.explain(batch.rows(), 0);
              for (int t = 0; t < explanations.size(); t++) {
                List<String> cells = batch.cells().get(t);
                String name = labels.name(batch.indices()[t], cells);
                examples.add(of(name, actual < 0 ? "" : cells.get(actual), explanations.get(t)));
              }
            });
    return examples;
  }

  private static SampleReasons of(String name, String label, Explanation explanation) {
    List<Explanation.Effect> reasons = explanation.reasons();
    double most = reasons.stream().mapToDouble(r -> Math.abs(r.contribution())).max().orElse(1);
    return new SampleReasons(
        PageText.brief(name),
        PageText.brief(label),
        PageText.brief(explanation.headline()),
        explanation.isByAttribute(),
        reasons.stream()
            .limit(REASONS)
            .map(
                reason ->
                    Card.Bar.of(
                        PageText.brief(reason.description()),
                        reason.amount(),
                        reason.contribution(),
                        most))
            .toList());
  }

  /** The place among the data's columns of the one that the classifier predicts, or −1. */
  private static int classColumn(Classifier classifier, PageData data) {
    return classifier.schema().attributes().stream()
        .filter(attribute -> attribute.role() == Schema.Role.CLASS)
        .mapToInt(attribute -> data.columns().indexOf(attribute.name()))
        .max()
        .orElse(-1);
  }

  /** The first row of each predicted class, then the second of each, and so on. */
  private static List<Candidate> classesInTurn(List<Candidate> candidates) {
    Map<Double, Integer> seen = new HashMap<>();
    Map<Long, Integer> turns = new HashMap<>();
    candidates.forEach(
        row -> turns.put(row.index(), seen.merge(row.prediction(), 1, Integer::sum)));
    return candidates.stream()
        .sorted(Comparator.comparingInt(row -> turns.getOrDefault(row.index(), 0)))
        .toList();
  }

  private static List<Candidate> fromLowToHigh(List<Candidate> candidates) {
    List<Candidate> sorted =
        candidates.stream().sorted(Comparator.comparingDouble(Candidate::prediction)).toList();
    int count = Math.min(EXAMPLES, sorted.size());
    return IntStream.range(0, count)
        .mapToObj(t -> sorted.get((2 * t + 1) * sorted.size() / (2 * count)))
        .toList();
  }
}
