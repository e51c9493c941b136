package cnsc.internal.task.patches;

import cnsc.Patches;
import cnsc.internal.guess.ImageShapes;
import cnsc.internal.linalg.Randomness;
import cnsc.internal.linalg.Vectors;
import cnsc.internal.options.Settings;
import cnsc.internal.prepare.ArrayTable;
import cnsc.internal.prepare.Interval;
import cnsc.internal.prepare.Preparation;
import cnsc.internal.prepare.Scaling;
import cnsc.internal.report.Note;
import cnsc.internal.store.Container;
import cnsc.internal.store.FieldReader;
import cnsc.internal.store.FieldWriter;
import cnsc.internal.store.FittedModel;
import cnsc.spi.Choices.Scale;
import cnsc.spi.Choices.Signed;
import cnsc.spi.Heap;
import cnsc.spi.Refusal;
import cnsc.spi.Setting;
import cnsc.spi.Table;
import cnsc.spi.TableView;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.apache.commons.math3.util.MathArrays;
import org.jspecify.annotations.Nullable;

/**
 * Turns images into normalised patches: each has its mean subtracted, and is divided by √(its
 * squared length + floor).
 *
 * @param input the attributes of a row
 * @param floor keeps the noise of flat patches from being blown up to unit length
 */
public record PatchCutter(Patches shape, Preparation input, double floor) {
  /** Edges and corners at all angles and offsets take about so many atoms. */
  private static final int ATOMS = 200;

  /** A patch of unit length then uses a handful of atoms. */
  private static final double SPARSITY = 0.3;

  /** Pooled codes stop gaining long before the loss stops falling. */
  private static final int ITERATIONS = 30;

  /** The fit sees so many patches for each atom. */
  private static final int PATCHES_PER_ATOM = 100;

  /**
   * The floor as a share of the mean squared length: a tenth of the usual contrast counts as flat.
   */
  private static final double FLAT = 0.01;

  private static final String SECTION = "patches";

  /** Finds the images' shape, and their usual contrast. */
  public static PatchCutter of(Table rows, Settings settings) {
    Patches shape =
        ImageShapes.of(
            rows,
            settings.get(Setting.IMAGE),
            settings.get(Setting.PATCH),
            settings.get(Setting.POOL));
    double energy =
        Arrays.stream(draw(rows, shape, ATOMS * PATCHES_PER_ATOM / 4, settings.get(Setting.SEED)))
            .mapToDouble(patch -> Vectors.dot(patch, patch))
            .average()
            .orElse(0);
    if (!(energy > 0 && energy < Double.POSITIVE_INFINITY)) {
      throw new Refusal(
          "There is nothing to learn from: the images' patches "
              + (energy == 0 ? "are all flat." : "have values too large to square."));
    }
    return new PatchCutter(shape, Preparation.none(rows), FLAT * energy);
  }

  /** The options of the fit to the patches. */
  public static Settings settings(Settings given) {
    return given
        .with(Setting.SCALE, Scale.NONE)
        .with(Setting.SIGNED, Signed.ATOMS)
        .withDefault(Setting.ATOMS, ATOMS)
        .withDefault(Setting.ITERATIONS, ITERATIONS)
        .withDefaultSparsity(SPARSITY);
  }

  /** A random sample of normalised patches, for so many atoms. */
  public Table sample(Table rows, int atoms, long seed) {
    double count = (double) PATCHES_PER_ATOM * Math.max(ATOMS / 2, atoms);
    Heap.require(16 * count * shape.patchValues(), "lower ", Setting.ATOMS, " or ", Setting.PATCH);
    double[][] patches = draw(rows, shape, (int) count, seed);
    Arrays.stream(patches).forEach(patch -> MathArrays.scaleInPlace(factor(patch), patch));
    List<String> names = IntStream.range(0, shape.patchValues()).mapToObj(this::name).toList();
    return new TableView(new ArrayTable(patches)) {
      @Override
      public List<String> names() {
        return names;
      }
    };
  }

  /** What normalises a patch that has lost its mean. */
  double factor(double[] patch) {
    return 1 / Math.sqrt(Vectors.dot(patch, patch) + floor);
  }

  private String name(int value) {
    int pixel = value / shape.channels();
    return "x"
        + (pixel % shape.size() + 1)
        + "y"
        + (pixel / shape.size() + 1)
        + (shape.channels() == 1 ? "" : "_" + "rgb".charAt(value % 3));
  }

  /**
   * Systematic sampling: each image gives patches in proportion to its weight, and is read at most
   * once.
   */
  private static double[][] draw(Table rows, Patches shape, int count, long seed) {
    double total = IntStream.range(0, rows.size()).mapToDouble(rows::checkedWeight).sum();
    if (total == 0) {
      throw new Refusal("There is nothing to learn from: the data has no row of positive weight.");
    }
    SplittableRandom random = Randomness.SAMPLE.generator(seed);
    List<double[]> patches = new ArrayList<>();
    double due = random.nextDouble();
    for (int i = 0; i < rows.size(); i++) {
      due += count * rows.weight(i) / total;
      if (due < 1) {
        continue;
      }
      Image image = Image.read(rows, i, shape);
      for (; due >= 1; due--) {
        double[] patch = new double[shape.patchValues()];
        image.cut(random.nextInt(image.across()), random.nextInt(image.down()), patch);
        patches.add(patch);
      }
    }
    return patches.toArray(double[][]::new);
  }

  /** The name of each pooled code: its atom's, and the line and column of its cell. */
  public List<String> codeNames(List<String> atoms) {
    int pool = shape.pool();
    return IntStream.range(0, pool * pool)
        .boxed()
        .flatMap(
            cell ->
                atoms.stream()
                    .map(atom -> atom + "_r" + (cell / pool + 1) + "c" + (cell % pool + 1)))
        .toList();
  }

  /** A fit to patches as a model of images. */
  public FittedModel addTo(FittedModel model) {
    byte[] section =
        new FieldWriter()
            .texts(input.names())
            .integers(
                new int[] {
                  shape.width(), shape.height(), shape.channels(), shape.size(), shape.pool()
                })
            .flag(shape.planar())
            .number(floor)
            .toBytes();
    return new FittedModel(
            model.dictionary(),
            model.readout(),
            model.options(),
            model.report(),
            Map.of(SECTION, section))
        .withNotes(
            List.of(
                Note.Topic.PATCHES.of(
                    shape.size(),
                    shape.channels() == 1 ? "grey" : "colour",
                    shape.width(),
                    shape.height(),
                    shape.pool())));
  }

  /** That of a model of images; null for any other. */
  public static @Nullable PatchCutter in(FittedModel model) {
    if (!model.extras().containsKey(SECTION)) {
      return null;
    }
    FieldReader in = Container.take(new HashMap<>(model.extras()), SECTION);
    List<String> names = in.texts();
    int[] sizes = in.integers();
    Patches shape = new Patches(sizes[0], sizes[1], sizes[2], in.flag(), sizes[3], sizes[4]);
    return new PatchCutter(
        shape,
        Preparation.of(shape.values(), names, Scaling.NONE, new int[0], 1, false, Interval.ALL),
        in.number());
  }
}
