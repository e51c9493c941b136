package cnsc.internal.page;

import static cnsc.internal.page.PageText.brief;
import static cnsc.internal.page.PageText.percent;

import cnsc.Clusters;
import cnsc.Description;
import cnsc.Model;
import cnsc.Schema;
import cnsc.internal.page.Card.Meaning;
import cnsc.internal.picture.AtomPictures;
import cnsc.internal.picture.ImageShape;
import cnsc.internal.picture.Mosaic;
import cnsc.internal.picture.Span;
import cnsc.spi.Choices;
import cnsc.spi.Naming;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import org.apache.commons.math3.stat.StatUtils;
import org.jfree.chart.ChartUtils;

/** Makes the cards of a model's atoms and clusters: as images, curves, traits or words. */
final class Cards {
  /** All images together. A pixel of colour noise takes 4 bytes of the page. */
  private static final int MOST_PIXELS = 300_000;

  /** So many words or genes are enough to recognise a topic. */
  private static final int WORDS = 10;

  /** A centre of more attributes would be too long to read. */
  private static final int MOST_IN_CENTRE = 40;

  private final Model model;
  private final Optional<ImageShape> shape;
  private final Optional<Axis> axis;
  private final boolean table;
  private final int imageSide;
  private final IntFunction<String> classes;

  /**
   * Prepares for so many cards.
   *
   * @param classes gives the classes in which a part is strongest
   */
  Cards(Model model, Optional<ImageShape> shape, int count, IntFunction<String> classes) {
    this.model = model;
    this.shape = model.patches().isPresent() ? AtomPictures.guessShape(model) : shape;
    this.classes = classes;
    table = AtomPictures.parts(model, 0).isEmpty() && model.size() > 1;
    axis = this.shape.isPresent() ? Optional.empty() : Axis.of(model, table);
    imageSide = Math.min(Mosaic.SIDE, (int) Math.sqrt((double) MOST_PIXELS / Math.max(1, count)));
  }

  boolean areImages() {
    return shape.isPresent();
  }

  boolean areCurves() {
    return axis.isPresent();
  }

  /** Whether an atom's curve has the data's units, which ranges and logarithms undo. */
  boolean inDataUnits() {
    return Choices.as(Choices.Scale.class, model.scale()).isLinear();
  }

  boolean areTraits() {
    return table && !areImages() && !areCurves();
  }

  boolean areWords() {
    return !table && !areImages() && !areCurves();
  }

  /** The cards of some atoms. On a page of clusters they have neither colours nor classes. */
  List<Card> ofAtoms(int[] atoms, List<String> names) {
    boolean coloured = model.clusters().isEmpty();
    List<String> attributes = model.attributeNames();
    double[] shares = model.shares();
    double[] usage = model.usage();
    double[] stability = model.stability();
    List<Card> cards = new ArrayList<>();
    for (int j : atoms) {
      Meaning meaning;
      if (areImages()) {
        meaning = image(AtomPictures.image(model, shape, j).orElseThrow());
      } else if (areCurves()) {
        meaning = curve(model.profile(j));
      } else {
        meaning = table ? traits(model.describe(j)) : bars(words(j, attributes));
      }
      String facts =
          "%s of the fit, used by %s of the rows".formatted(percent(shares[j]), percent(usage[j]))
              + (stability.length > 0 ? ", stability " + PageText.number(stability[j], 2) : "");
      cards.add(
          new Card(
              coloured ? String.valueOf(j) : "",
              brief(names.get(j)),
              facts,
              coloured ? classes.apply(j) : "",
              meaning,
              ""));
    }
    return cards;
  }

  List<Card> ofClusters(Clusters clusters, List<Part> parts) {
    double[] sizes = clusters.sizes();
    double total = StatUtils.sum(sizes);
    List<Card> cards = new ArrayList<>();
    for (Part part : parts) {
      int c = part.index();
      double[] centre = clusters.hasCentres() ? clusters.centre(c) : clusters.prototype(c);
      Description description = clusters.describe(c);
      List<Description.Part> words = AtomPictures.parts(description);
      Meaning meaning;
      if (areImages()) {
        meaning = image(shape.orElseThrow().draw(centre));
      } else if (areCurves()) {
        meaning = curve(centre);
      } else {
        meaning = words.isEmpty() ? traits(description) : bars(words);
      }
      cards.add(
          new Card(
              String.valueOf(c),
              part.name(),
              PageText.count(Math.round(sizes[c]), "row") + ", " + percent(sizes[c] / total),
              classes.apply(c),
              meaning,
              areTraits() ? inWords(centre) : ""));
    }
    return cards;
  }

  private Meaning image(BufferedImage image) {
    try {
      byte[] png = ChartUtils.encodeAsPNG(Mosaic.shrunk(image, imageSide));
      return new Meaning(PageText.base64(png), List.of(), List.of(), List.of());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Meaning curve(double[] values) {
    Curve curve = Curve.of(axis.orElseThrow(), values, model.attributeNames());
    return new Meaning("", List.of(curve), List.of(), List.of());
  }

  private static Meaning traits(Description description) {
    List<Card.Trait> traits =
        description.traits().stream()
            .map(trait -> new Card.Trait(level(trait), brief(trait.toString())))
            .toList();
    return new Meaning(
        "",
        List.of(),
        traits.isEmpty() ? List.of(new Card.Trait("", description.toString())) : traits,
        List.of());
  }

  private static String level(Description.Trait trait) {
    if (trait instanceof Description.Mean mean) {
      return mean.mean() > mean.overall() ? "high" : "low";
    }
    return "";
  }

  private List<Description.Part> words(int j, List<String> attributes) {
    double[] atom = model.atomOnAttributes(j);
    return Arrays.stream(model.topAttributes(j, WORDS))
        .mapToObj(a -> new Description.Part(attributes.get(a), atom[a]))
        .toList();
  }

  /** The words stand in the order of their bars. */
  private static Meaning bars(List<Description.Part> words) {
    double most = words.stream().mapToDouble(word -> Math.abs(word.weight())).max().orElse(1);
    List<Card.Bar> bars =
        words.stream()
            .sorted(Comparator.comparingDouble(word -> -Math.abs(word.weight())))
            .map(
                word ->
                    Card.Bar.of(
                        (word.weight() < 0 ? "low " : "") + brief(word.attribute()),
                        Naming.rounded(word.weight(), 10 * word.weight()),
                        word.weight(),
                        most))
            .toList();
    return new Meaning("", List.of(), List.of(), bars);
  }

  /** A table's mean row: each number's mean, and each nominal attribute's commonest label. */
  private String inWords(double[] centre) {
    List<Schema.Usual> usual = model.schema().usual();
    List<String> words = new ArrayList<>();
    for (Span span : Span.of(model)) {
      double[] values = Arrays.copyOfRange(centre, span.from(), span.to());
      if (!span.labels().isEmpty()) {
        Arrays.stream(Naming.strongest(values, 1))
            .forEach(l -> words.add(span.name() + " = " + span.labels().get(l)));
      } else if (Double.isFinite(values[0])) {
        double spread = usual.isEmpty() ? 0 : usual.get(span.from()).deviation();
        words.add(span.name() + " " + Naming.rounded(values[0], 10 * spread));
      }
    }
    return words.size() > MOST_IN_CENTRE
        ? ""
        : String.join(", ", words.stream().map(PageText::brief).toList());
  }
}
