package cnsc.internal.page;

import static cnsc.internal.page.PageText.base64;
import static cnsc.internal.page.PageText.brief;
import static cnsc.internal.page.PageText.number;

import cnsc.Description;
import cnsc.Model;
import cnsc.internal.picture.AtomPictures;
import cnsc.internal.picture.ImageShape;
import cnsc.internal.picture.Mosaic;
import cnsc.internal.picture.Profiles;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.StatUtils;
import org.jfree.chart.ChartUtils;

/**
 * The page's card for an atom: its part in the fit, its picture and its description. Text that does
 * not apply is empty.
 *
 * @param atom its index in the model
 * @param image a PNG file in Base64
 * @param profile the points of a line over all attributes
 * @param traits the description of a table's atom, which has no bars
 */
record AtomCard(
    int atom,
    String name,
    String share,
    String usage,
    String stability,
    String image,
    String profile,
    List<String> traits,
    List<TopAttribute> bars) {
  /** A card takes up to 3 kB beside its image, so this many keep the page within a few MB. */
  private static final int MOST_CARDS = 500;

  /** All images together. A pixel of colour noise takes 4 bytes of the page. */
  private static final int MOST_PIXELS = 600_000;

  /** The line over all attributes is drawn for more than so many. */
  private static final int FEW_ATTRIBUTES = 8;

  /** An image says more than the names of its pixels, so few of those are listed. */
  private static final int TOP_PIXELS = 3;

  /** The stretches of attributes in a profile: each is about two pixels of a card's width. */
  private static final int STRETCHES = 100;

  /** One top attribute, whose bar has a percentage of the longest one's length. */
  record TopAttribute(String name, String value, long percent, boolean negative) {}

  /** The cards of the atoms with the largest shares, in that order. */
  static List<AtomCard> leading(Model model, Optional<ImageShape> shape) throws IOException {
    double[] shares = model.shares();
    double[] usage = model.usage();
    double[] stability = model.stability();
    List<String> atoms = model.atomNames();
    List<Integer> shown =
        IntStream.range(0, model.size())
            .boxed()
            .sorted(Comparator.comparingDouble(j -> -shares[j]))
            .limit(MOST_CARDS)
            .toList();
    int side = Math.min(Mosaic.SIDE, (int) Math.sqrt((double) MOST_PIXELS / shown.size()));
    List<AtomCard> cards = new ArrayList<>();
    for (int j : shown) {
      double[] atom = model.atomOnAttributes(j);
      Optional<BufferedImage> image = AtomPictures.image(model, shape, j);
      List<Description.Part> parts = AtomPictures.parts(model, j);
      cards.add(
          new AtomCard(
              j,
              brief(atoms.get(j)),
              number(100 * shares[j], 1),
              number(100 * usage[j], 1),
              stability.length > 0 ? number(stability[j], 2) : "",
              image.isPresent()
                  ? base64(ChartUtils.encodeAsPNG(Mosaic.shrunk(image.get(), side)))
                  : "",
              image.isEmpty() && !parts.isEmpty() && atom.length > FEW_ATTRIBUTES
                  ? points(atom)
                  : "",
              parts.isEmpty()
                  ? AtomPictures.lines(model, j).stream().map(PageText::brief).toList()
                  : List.of(),
              barsOf(image.isPresent() ? parts.stream().limit(TOP_PIXELS).toList() : parts)));
    }
    return cards;
  }

  /** The atom's outline in a box of 400 by 100, with y downwards. */
  private static String points(double[] atom) {
    double top = Math.max(0, StatUtils.max(atom));
    double span = Math.max(Double.MIN_NORMAL, top - Math.min(0, StatUtils.min(atom)));
    return IntStream.of(Profiles.outline(atom, STRETCHES))
        .mapToObj(
            a ->
                Math.round(400.0 * a / (atom.length - 1))
                    + ","
                    + Math.round(100 * (top - atom[a]) / span))
        .collect(Collectors.joining(" "));
  }

  private static List<TopAttribute> barsOf(List<Description.Part> parts) {
    double most = parts.stream().mapToDouble(part -> Math.abs(part.weight())).max().orElse(1);
    return parts.stream()
        .map(
            part ->
                new TopAttribute(
                    brief(part.attribute()),
                    number(part.weight(), 2),
                    Math.round(100 * Math.abs(part.weight()) / most),
                    part.weight() < 0))
        .toList();
  }
}
