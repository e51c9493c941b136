package cnsc.internal.page;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import cnsc.Model;
import cnsc.internal.picture.Curves;
import cnsc.internal.picture.ImageShape;
import cnsc.internal.picture.Picture;
import cnsc.spi.Setting;
import cnsc.spi.WholeFile;
import com.samskivert.mustache.Mustache;
import com.samskivert.mustache.Template;
import java.awt.Dimension;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A model as one web page, which has no script and needs no other file. Its markup is in
 * page.mustache.
 */
public final class ModelPage {
  /** Narrow enough for the chart's text to be read on a phone. */
  private static final Dimension LOSS = new Dimension(440, 260);

  /** An option with the value that the fit had. */
  record Option(String name, String help, String value, boolean changed) {}

  /** The cards of one class's atoms, or without a title those of all atoms. */
  record AtomGroup(String title, List<AtomCard> cards) {}

  private ModelPage() {}

  /**
   * Writes the page, whole or not at all.
   *
   * @param shape how to draw the atoms as images, if they are any
   * @param rows the rows to show, if there is data
   */
  public static void save(
      Model model, Optional<ImageShape> shape, @Nullable RowSample rows, Path file)
      throws IOException {
    Map<String, Object> values = new HashMap<>();
    values.put("style", resource("page.css"));
    values.put("model", model);
    values.put("overview", model.overview().lines().toList());
    values.put("clusters", model.clusters().stream().toList());
    values.put("warnings", model.warnings(UnaryOperator.identity()));
    if (!model.history().isEmpty()) {
      values.put("loss", PageText.base64(Picture.of(Curves.loss(model.history())).svg(LOSS)));
    }
    values.put("hasData", rows != null);
    if (rows != null && !rows.rows().isEmpty()) {
      values.put("map", RowMap.of(rows));
    }
    List<AtomCard> cards = AtomCard.leading(model, shape);
    values.put("cards", cards);
    values.put("atomGroups", groups(model, cards));
    values.put("hasClasses", !model.atomClasses().isEmpty());
    values.put("hasMoreAtoms", cards.size() < model.size());
    values.put("settings", options(model));
    Template template =
        Mustache.compiler().emptyStringIsFalse(true).compile(resource("page.mustache"));
    byte[] page = Picture.legalInXml(template.execute(values)).getBytes(UTF_8);
    WholeFile.write(file, out -> out.write(page));
  }

  private static List<AtomGroup> groups(Model model, List<AtomCard> cards) {
    List<String> classes = model.atomClasses();
    if (classes.isEmpty()) {
      return List.of(new AtomGroup("", cards));
    }
    Map<String, List<AtomCard>> byClass = new LinkedHashMap<>();
    cards.stream()
        .sorted(Comparator.comparingInt(AtomCard::atom))
        .forEach(
            card ->
                byClass
                    .computeIfAbsent(classes.get(card.atom()), any -> new ArrayList<>())
                    .add(card));
    return byClass.entrySet().stream()
        .map(group -> new AtomGroup("Class " + PageText.brief(group.getKey()), group.getValue()))
        .toList();
  }

  private static String resource(String name) throws IOException {
    try (InputStream in = requireNonNull(ModelPage.class.getResourceAsStream(name))) {
      return new String(in.readAllBytes(), UTF_8);
    }
  }

  private static <T> String usual(Setting<T> setting) {
    return setting.format(setting.byDefault());
  }

  private static List<Option> options(Model model) {
    Map<String, String> values = model.options();
    List<Option> options = new ArrayList<>();
    for (Setting<?> setting : Setting.IN_PASSES) {
      String value = values.getOrDefault(setting.name(), "");
      if (!value.isEmpty()) {
        options.add(
            new Option(
                setting.name(),
                setting.help(),
                PageText.brief(value),
                !value.equals(usual(setting))));
      }
    }
    return options;
  }
}
