package cnsc.internal.page;

import cnsc.Clusters;
import cnsc.Model;
import cnsc.Names;
import cnsc.internal.picture.Curves;
import cnsc.internal.picture.ImageShape;
import cnsc.internal.picture.Picture;
import cnsc.spi.Setting;
import java.awt.Dimension;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A model, with or without clusters, as one web page that needs no other file. It says what was
 * done, how well, what each part means, and which rows have it. Its markup is in model.mustache.
 */
public final class ModelPage {
  /** Narrow enough for the chart's text to be read on a phone. */
  private static final Dimension LOSS = new Dimension(360, 220);

  /** A card takes up to 3 kB beside its image, so this many keep the page within a few MB. */
  private static final int MOST_CARDS = 500;

  /** An option that was given, or whose default of auto the fit resolved. */
  record Option(String name, String value) {}

  /** The cards of one class's atoms, or without a title those of all atoms. */
  record CardGroup(String title, List<Card> cards) {}

  private ModelPage() {}

  /**
   * Writes the page, whole or not at all.
   *
   * @param name what the page is called if there is no data
   * @param shape how to draw the atoms as images, if they are any
   */
  public static void save(
      Model model, String name, Optional<ImageShape> shape, Optional<PageData> data, Path file)
      throws IOException {
    RowSample rows = data.isEmpty() ? null : RowSample.of(model, data.get());
    Optional<Clusters> clusters = model.clusters();
    int[] used = usedAtoms(model, clusters.isPresent() ? null : rows);
    int[] shown = leading(used, model.shares());
    List<String> names = model.with(Names.NUMBERS).atomNames();
    List<Part> parts =
        clusters.isPresent()
            ? Part.of(IntStream.range(0, clusters.get().size()).toArray(), c -> "cluster " + c)
            : Part.of(used, names::get);

    Map<String, Object> values = details(model);
    values.put("name", PageText.brief(data.map(PageData::name).orElse(name)));
    values.put("outcome", Outcome.of(model, used, rows));
    values.put("refit", isRefit(model));
    values.put("noun", clusters.isPresent() ? "cluster" : "atom");
    values.put("parts", parts);
    values.put("hasData", rows != null);
    List.of("mixes", "map", "table", "namesClasses").forEach(key -> values.put(key, false));
    IntFunction<String> classes = part -> "";
    if (rows != null && !rows.spread().isEmpty()) {
      Mixes mixes = Mixes.of(rows, parts);
      classes = mixes::classesOf;
      values.put("namesClasses", mixes.byClass());
      values.put("mixes", mixes.byClass() || clusters.isEmpty() ? mixes : false);
      values.put("map", RowMap.of(rows, parts, mixes));
      values.put("table", rows.listed().isEmpty() ? false : RowTable.of(rows, parts));
    }
    int count = shown.length + clusters.map(Clusters::size).orElse(0);
    Cards cards = new Cards(model, shape, count, classes);
    values.put("kind", cards);
    values.put("patches", model.patches().isPresent());
    values.put("hasClusters", clusters.isPresent());
    values.put("clusters", clusters.map(own -> cards.ofClusters(own, parts)).orElse(List.of()));
    values.put("groups", groups(model, shown, cards.ofAtoms(shown, names)));
    values.put("fewer", shown.length < used.length ? PageText.count(shown.length, "atom") : "");
    values.put("unused", unused(names, used));
    PageFile.save("model", values, file);
  }

  /** Whether the model measures known atoms in the rows, and does not cluster them. */
  static boolean isRefit(Model model) {
    return model.knownAtoms() > 0 && model.clusters().isEmpty();
  }

  /** The atoms that a row of the fit or of the page has, in the model's order. */
  private static int[] usedAtoms(Model model, @Nullable RowSample rows) {
    double[] usage = model.usage();
    return IntStream.range(0, model.size())
        .filter(j -> usage[j] > 0 || (rows != null && rows.uses(j)))
        .toArray();
  }

  /** The atoms that get a card: those with the largest shares, in the model's order. */
  private static int[] leading(int[] atoms, double[] shares) {
    return IntStream.of(atoms)
        .boxed()
        .sorted(Comparator.comparingDouble(j -> -shares[j]))
        .limit(MOST_CARDS)
        .mapToInt(Integer::intValue)
        .sorted()
        .toArray();
  }

  private static String unused(List<String> names, int[] used) {
    return IntStream.range(0, names.size())
        .filter(j -> IntStream.of(used).noneMatch(other -> other == j))
        .mapToObj(j -> PageText.brief(names.get(j)))
        .collect(Collectors.joining(", "));
  }

  private static List<CardGroup> groups(Model model, int[] atoms, List<Card> cards) {
    List<String> classes = model.atomClasses();
    Map<String, List<Card>> byTitle = new LinkedHashMap<>();
    for (int t = 0; t < atoms.length; t++) {
      String title = classes.isEmpty() ? "" : "Class " + PageText.brief(classes.get(atoms[t]));
      byTitle.computeIfAbsent(title, any -> new ArrayList<>()).add(cards.get(t));
    }
    return byTitle.entrySet().stream()
        .map(group -> new CardGroup(group.getKey(), group.getValue()))
        .toList();
  }

  /** The warnings, and what a reader needs to repeat the fit. */
  private static Map<String, Object> details(Model model) throws IOException {
    Map<String, Object> values = new HashMap<>();
    values.put("warnings", model.warnings(UnaryOperator.identity()));
    values.put("summary", model.overview().strip());
    values.put("hasStability", model.stability().length > 0);
    values.put(
        "loss",
        model.history().isEmpty()
            ? ""
            : PageText.base64(Picture.of(Curves.loss(model.history())).svg(LOSS)));
    Map<String, String> texts = model.options();
    List<Option> options = new ArrayList<>();
    for (Setting<?> setting : Setting.IN_PASSES) {
      String value = texts.getOrDefault(setting.name(), "");
      if (!value.isEmpty() && !value.equals(setting.defaultText())) {
        options.add(new Option(setting.name(), PageText.brief(value)));
      }
    }
    values.put("options", options);
    return values;
  }
}
