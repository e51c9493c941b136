package cnsc.internal.page;

import static cnsc.internal.page.PageText.brief;
import static cnsc.internal.page.PageText.count;
import static cnsc.internal.page.PageText.percent;

import cnsc.ClassResult;
import cnsc.Classifier;
import cnsc.Schema;
import cnsc.spi.Naming;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * A classifier as one web page: how it did on held-out rows, which attributes it relies on, and its
 * reasons for a few rows. Its markup is in classifier.mustache.
 */
public final class ClassifierPage {
  /** So many bars fit on a screen. */
  private static final int MOST_IMPORTANT = 20;

  /** A class's line in the table of held-out results. */
  record ClassLine(String name, String share, String recall, String precision, String traits) {}

  private ClassifierPage() {}

  /**
   * Writes the page, whole or not at all.
   *
   * @param name what the page is called if there is no data
   * @param data the rows from which the sample reasons are taken
   */
  public static void save(Classifier classifier, String name, Optional<PageData> data, Path file)
      throws IOException {
    List<ClassLine> classes = classifier.classResults().stream().map(ClassifierPage::line).toList();
    List<Card.Bar> importance = importance(classifier);
    List<SampleReasons> reasons =
        data.isEmpty() ? List.of() : SampleReasons.of(classifier, data.get());
    Map<String, Object> values = new HashMap<>();
    values.put("name", brief(data.map(PageData::name).orElse(name)));
    values.put("outcome", outcome(classifier));
    values.put("parts", List.of());
    values.put("warnings", List.of());
    values.put("hasClasses", !classes.isEmpty());
    values.put("classes", classes);
    values.put("hasImportance", !importance.isEmpty());
    values.put("bars", importance);
    values.put("hasReasons", !reasons.isEmpty());
    values.put("byAttribute", reasons.stream().allMatch(SampleReasons::byAttribute));
    values.put("reasons", reasons);
    // The rest of the printout is in the tables, unless an earlier release saved the classifier.
    String printout = classifier.toString().strip();
    boolean repeated = !classes.isEmpty() || !importance.isEmpty();
    values.put("summary", repeated ? printout.split("\n\n", 2)[0] : printout);
    PageFile.save("classifier", values, file);
  }

  private static Outcome outcome(Classifier classifier) {
    List<Schema.Attribute> attributes = classifier.schema().attributes();
    String target =
        attributes.stream()
            .filter(attribute -> attribute.role() == Schema.Role.CLASS)
            .map(attribute -> "'" + brief(attribute.name()) + "'")
            .findFirst()
            .orElse("the class");
    int classes = classifier.classes().size();
    return new Outcome(
        classes > 0 ? "a classifier for " + classes + " classes" : "a predictor of a number",
        ("CNSC learned to predict %s from %s. It compares a new row with %s, which are"
                + " training rows or patterns learned from them, and lets the similar ones decide.")
            .formatted(
                target,
                count(classifier.schema().codedAttributes(), "attribute"),
                count(classifier.size(), "atom")),
        quality(classifier));
  }

  private static String quality(Classifier classifier) {
    double result = classifier.heldOut();
    if (Double.isNaN(result)) {
      return "This classifier was saved without a held-out result. Train it again to get one.";
    }
    String start = "On held-out rows, which it had not learned from, ";
    if (classifier.classes().isEmpty()) {
      return start
          + "its predictions were typically off by %s (the root mean square error)."
              .formatted(Naming.rounded(result, result));
    }
    return start
        + PageText.number(100 * result, 1)
        + "% of its predictions were right."
        + classifier.classResults().stream()
            .max(Comparator.comparingDouble(ClassResult::share))
            .map(
                common ->
                    " Always answering '%s', the commonest class, would get %s."
                        .formatted(brief(common.label()), percent(common.share())))
            .orElse("");
  }

  private static ClassLine line(ClassResult result) {
    return new ClassLine(
        brief(result.label()),
        percent(result.share()),
        percent(result.recall()),
        percent(result.precision()),
        result.description());
  }

  private static List<Card.Bar> importance(Classifier classifier) {
    Map<String, Double> byName = classifier.importance();
    List<String> names = List.copyOf(byName.keySet());
    double[] shares = byName.values().stream().mapToDouble(Double::doubleValue).toArray();
    int[] order = Naming.strongest(shares, MOST_IMPORTANT);
    return IntStream.of(order)
        .mapToObj(
            a -> Card.Bar.of(brief(names.get(a)), percent(shares[a]), shares[a], shares[order[0]]))
        .toList();
  }
}
