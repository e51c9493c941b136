package cnsc.internal.page;

import static cnsc.internal.page.PageText.count;
import static cnsc.internal.page.PageText.percent;

import cnsc.Clusters;
import cnsc.Model;
import cnsc.internal.page.RowSample.CodedRow;
import cnsc.internal.picture.Profiles;
import cnsc.spi.Choices;
import cnsc.spi.Setting;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.StatUtils;
import org.jspecify.annotations.Nullable;

/**
 * The top of a model's page, in sentences.
 *
 * @param headline the result in a few words
 * @param done what was done
 * @param quality how well it went
 */
record Outcome(String headline, String done, String quality) {
  /** Takes the atoms that any row uses. */
  static Outcome of(Model model, int[] used, @Nullable RowSample rows) {
    if (model.clusters().isPresent()) {
      return ofClusters(model, model.clusters().orElseThrow(), rows);
    }
    return ModelPage.isRefit(model) ? ofRefit(model, used, rows) : ofAtoms(model);
  }

  private static Outcome ofAtoms(Model model) {
    String atoms = count(model.size(), "atom");
    if (model.patches().isPresent()) {
      int side = model.patches().orElseThrow().size();
      return new Outcome(
          atoms + " of image patches",
          ("CNSC cut the images into squares of %d by %d pixels, and learned %s from those. An atom"
                  + " is a pattern that recurs in the squares, such as an edge. An image is"
                  + " described by how much of each atom it has in each region.")
              .formatted(side, side, atoms),
          rebuilt(model));
    }
    long classes = model.atomClasses().stream().distinct().count();
    return new Outcome(
        atoms + (classes > 0 ? ", learned class by class" : ""),
        ("CNSC learned %s from %s%s. An atom is a pattern that recurs in the rows. Each row is"
                + " described as a mix of atoms, %s of them on average, and an atom's share is its"
                + " part in that mix.")
            .formatted(
                atoms,
                size(model),
                classes > 0 ? ", each atom from the rows of one class" : "",
                PageText.number(StatUtils.sum(model.usage()), 1)),
        rebuilt(model));
  }

  private static Outcome ofRefit(Model model, int[] used, @Nullable RowSample rows) {
    String noun = Profiles.areMutations(model.attributeNames()) ? "signature" : "known atom";
    int known = model.knownAtoms();
    long found = IntStream.of(used).filter(j -> j < known).count();
    int extra = model.size() - known;
    String quality = rebuilt(model);
    double[] cosines =
        (rows == null ? List.<CodedRow>of() : rows.spread())
            .stream().mapToDouble(CodedRow::cosine).filter(Double::isFinite).toArray();
    if (cosines.length > 0) {
      quality =
          ("A sample's fit is the cosine between its values and the sum of its atoms. A fit of 1 is"
               + " perfect, and a low one means that the sample is noisy or holds something else."
               + " The median fit is %s, and the lowest is %s.")
              .formatted(
                  PageText.number(StatUtils.percentile(cosines, 50), 3),
                  PageText.number(StatUtils.min(cosines), 3));
    }
    return new Outcome(
        "%d of %s %s found".formatted(found, count(known, noun), found == 1 ? "was" : "were"),
        "CNSC was given %s, and worked out how much of each there is in each of %s."
                .formatted(count(known, noun), count(model.rows(), "sample"))
            + " These given patterns are the atoms of the model."
            + (extra > 0 ? " Beside them it learned " + count(extra, "new atom") + "." : ""),
        quality);
  }

  private static Outcome ofClusters(Model model, Clusters clusters, @Nullable RowSample rows) {
    String quality =
        "Clusters have no right answer to check against, so judge them by whether their"
            + " descriptions make sense and, on a map, whether they lie apart.";
    if (rows != null && !rows.spread().isEmpty()) {
      long clear =
          rows.spread().stream()
              .filter(row -> Arrays.stream(row.shares()).anyMatch(share -> share >= 0.9))
              .count();
      quality +=
          " Of the rows, %s belong to one cluster with a membership of 90%% or more."
              .formatted(percent((double) clear / rows.spread().size()));
    }
    return new Outcome(
        count(clusters.size(), "cluster"),
        ("CNSC sorted %s into %s. It first learned %s, which are patterns that recur in the rows,"
                + " and then grouped the rows that are similar mixes of them.")
            .formatted(size(model), count(clusters.size(), "cluster"), count(model.size(), "atom")),
        quality);
  }

  private static String size(Model model) {
    return count(model.rows(), "row")
        + " of "
        + count(model.schema().codedAttributes(), "attribute");
  }

  /**
   * The loss in words. The squared loss includes the penalty, so it understates what is rebuilt.
   */
  private static String rebuilt(Model model) {
    String loss = PageText.number(model.loss(), model.loss() < 0.01 ? 4 : 2);
    String rest = (int) Math.max(0, 100 * (1 - model.loss())) + "%";
    if (Setting.LOSS.valueIn(model.options()) == Choices.Loss.KL) {
      return "The atoms explain %s of the variation in the counts (their deviance). What they leave is the loss, %s. Counts also vary by chance, so the loss never reaches 0."
          .formatted(rest, loss);
    }
    return "The atoms rebuild at least %s of the data, measured as a sum of squares. What they leave is the loss, %s, where 0 is perfect and 1 means that nothing is rebuilt."
            .formatted(rest, loss)
        + (model.loss() > 0.5
            ? " Noisy data, such as text or single cells, keeps a high loss even when its atoms are"
                + " clear."
            : "");
  }
}
