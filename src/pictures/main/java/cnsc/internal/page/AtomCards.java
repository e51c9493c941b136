package cnsc.internal.page;

import cnsc.Model;
import cnsc.internal.picture.AtomPictures;
import cnsc.internal.picture.ImageShape;
import cnsc.internal.picture.Mosaic;
import cnsc.internal.picture.Profiles;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;

/** The page's card for each atom: its picture, its part in the fit, and its top attributes. */
final class AtomCards {
  /** A card takes up to 3 kB beside its image, so this many keep the page within a few MB. */
  private static final int MOST_CARDS = 500;

  /** All images together. A pixel of colour noise takes 4 bytes of the page. */
  private static final int MOST_PIXELS = 600_000;

  private static final int TOP = 8;

  /** An image says more than the names of its pixels, so few of those are listed. */
  private static final int TOP_PIXELS = 3;

  /** The stretches of attributes in a profile: each is about two pixels of a card's width. */
  private static final int STRETCHES = 100;

  private AtomCards() {}

  static void add(Html html, Model model, Optional<ImageShape> shape) throws IOException {
    double[] shares = model.shares();
    double[] usage = model.usage();
    double[] stability = model.stability();
    List<String> atoms = model.atomNames();
    List<String> attributes =
        model.patches().isPresent() ? model.columnNames() : model.attributeNames();
    List<Integer> shown =
        IntStream.range(0, model.size())
            .boxed()
            .sorted(Comparator.comparingDouble(j -> -shares[j]))
            .limit(MOST_CARDS)
            .toList();
    int side = Math.min(Mosaic.SIDE, (int) Math.sqrt((double) MOST_PIXELS / shown.size()));
    html.add(
        "<h2 id=\"atoms\">Atoms</h2><p class=\"note\">By their share of what the model explains."
            + " Bars show the attributes that set an atom apart.");
    if (shown.size() < model.size()) {
      html.add(" These are the leading %d of %d atoms.", shown.size(), model.size());
    }
    html.add("</p><div class=\"cards\">\n");
    for (int j : shown) {
      html.add(
          "<article><h3>%s</h3><p class=\"note\">%.1f%% of the fit<br>used by %.1f%% of rows",
          Html.brief(atoms.get(j)), 100 * shares[j], 100 * usage[j]);
      if (stability.length > 0) {
        html.add("<br>stability %.2f", stability[j]);
      }
      html.add("</p>");
      double[] atom = model.atomOnAttributes(j);
      Optional<BufferedImage> image = AtomPictures.image(model, shape, j);
      if (image.isPresent()) {
        ByteArrayOutputStream png = new ByteArrayOutputStream();
        ImageIO.write(Mosaic.shrunk(image.get(), side), "png", png);
        html.image("png", png.toByteArray(), "The atom as an image");
      } else if (atom.length > TOP) {
        addProfile(html, atom);
      }
      addBars(html, attributes, atom, model.topAttributes(j, image.isPresent() ? TOP_PIXELS : TOP));
      html.add("</article>\n");
    }
    html.add("</div>\n");
  }

  private static void addProfile(Html html, double[] atom) {
    var range = Arrays.stream(atom).summaryStatistics();
    double top = Math.max(0, range.getMax());
    double span = Math.max(Double.MIN_NORMAL, top - Math.min(0, range.getMin()));
    html.add(
        "<svg viewBox=\"0 -2 400 104\" preserveAspectRatio=\"none\" role=\"img\"><title>The atom"
            + " over all attributes, in their order</title><polyline points=\"");
    for (int a : Profiles.outline(atom, STRETCHES)) {
      html.add("%.0f,%.0f ", 400.0 * a / (atom.length - 1), 100 * (top - atom[a]) / span);
    }
    html.add("\"/></svg>");
  }

  private static void addBars(Html html, List<String> names, double[] atom, int[] top) {
    double most = IntStream.of(top).mapToDouble(a -> Math.abs(atom[a])).max().orElse(1);
    html.add("<ul>");
    for (int a : top) {
      html.add(
          "<li class=\"%s\" style=\"--bar:%.0f%%\"><span>%s</span><span>%.2f</span></li>",
          atom[a] < 0 ? "minus" : "plus",
          100 * Math.abs(atom[a]) / most,
          Html.brief(names.get(a)),
          atom[a]);
    }
    html.add("</ul>");
  }
}
