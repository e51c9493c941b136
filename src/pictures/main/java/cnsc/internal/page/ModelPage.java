package cnsc.internal.page;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import cnsc.Model;
import cnsc.internal.picture.Curves;
import cnsc.internal.picture.ImageShape;
import cnsc.internal.picture.Picture;
import cnsc.internal.picture.SharesChart;
import cnsc.spi.Setting;
import cnsc.spi.WholeFile;
import java.awt.Dimension;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A model as one web page, which has no script and needs no other file. */
public final class ModelPage {
  /** Narrow enough for the chart's text to be read on a phone. */
  private static final Dimension LOSS = new Dimension(440, 260);

  private static final String FRAME =
      """
      <!DOCTYPE html>
      <html lang="en">
      <head>
      <meta charset="utf-8">
      <meta http-equiv="Content-Security-Policy"
        content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
      <meta name="viewport" content="width=device-width, initial-scale=1">
      <link rel="icon" href="data:,">
      <title>CNSC model</title>
      <style>
      %s</style>
      </head>
      <body>
      %s</body>
      </html>
      """;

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
    Html html = new Html().add("<h1>CNSC model</h1><nav><a href=\"#fit\">Fit</a>");
    if (rows != null) {
      html.add("<a href=\"#rows\">Rows</a>");
    }
    html.add("<a href=\"#atoms\">Atoms</a><a href=\"#settings\">Settings</a></nav>\n");
    addFit(html, model);
    if (rows != null) {
      addRows(html, rows);
    }
    AtomCards.add(html, model, shape);
    addSettings(html, model);
    try (InputStream style = requireNonNull(ModelPage.class.getResourceAsStream("page.css"))) {
      String page = FRAME.formatted(new String(style.readAllBytes(), UTF_8), html);
      WholeFile.write(file, out -> out.write(page.getBytes(UTF_8)));
    }
  }

  private static void addFit(Html html, Model model) throws IOException {
    html.add("<h2 id=\"fit\">Fit</h2><div class=\"beside\"><div>");
    model.overview().lines().forEach(line -> html.add("<p>%s</p>\n", line));
    model.clusters().ifPresent(clusters -> html.add("<p>Clusters: %d</p>\n", clusters.size()));
    for (String warning : model.warnings(UnaryOperator.identity())) {
      html.add("<p class=\"warning\">Warning: %s</p>\n", warning);
    }
    html.add("</div>");
    if (!model.history().isEmpty()) {
      html.image(
          "svg+xml", Picture.of(Curves.loss(model.history())).svg(LOSS), "The loss by iteration");
    }
    html.add("</div>\n");
  }

  private static void addRows(Html html, RowSample rows) throws IOException {
    html.add("<h2 id=\"rows\">Rows</h2>");
    if (rows.rows().isEmpty()) {
      html.add("<p>The data has no rows.</p>\n");
      return;
    }
    html.add("<div class=\"wide\">")
        .image(
            "svg+xml",
            Picture.of(rows.sharesChart()).svg(SharesChart.SIZE),
            "The atoms' shares in each row")
        .add("</div>\n");
    RowMap.add(html, rows);
  }

  private static <T> String usual(Setting<T> setting) {
    return setting.format(setting.byDefault());
  }

  private static void addSettings(Html html, Model model) {
    html.add("<h2 id=\"settings\">Settings</h2>")
        .add("<p class=\"note\">Those in bold differ from their defaults.</p><dl>");
    Map<String, String> options = model.options();
    for (Setting<?> setting : Setting.IN_PASSES) {
      String value = options.get(setting.name());
      if (value != null && !value.isEmpty()) {
        html.add(
            "<div class=\"%s\" title=\"%s\"><dt>%s</dt><dd>%s</dd></div>\n",
            value.equals(usual(setting)) ? "default" : "changed",
            setting.help(),
            setting.name(),
            Html.brief(value));
      }
    }
    html.add("</dl>\n");
  }
}
