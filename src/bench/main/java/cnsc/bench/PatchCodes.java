package cnsc.bench;

import cnsc.Cnsc;
import cnsc.Model;
import cnsc.Options;
import cnsc.Rows;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.zip.GZIPInputStream;
import weka.core.Instances;

/**
 * Compares pooled codes of patches with pixels, under one linear classifier. The arguments are the
 * kit's folder, the patch's side, and the image sets; fashion is all 70,000 images, and is timed.
 */
public final class PatchCodes {
  private static final Path FASHION = Path.of("/usr/share/datasets/fashion-mnist");
  private static final int BATCH = 2000;

  /** Images with a byte for each pixel. */
  private record Images(byte[] pixels, int width, int[] labels) {
    double[][] rows(int from, int to) {
      return IntStream.range(from, Math.min(to, labels.length))
          .mapToObj(
              i ->
                  IntStream.range(i * width, (i + 1) * width)
                      .mapToDouble(c -> Byte.toUnsignedInt(pixels[c]))
                      .toArray())
          .toArray(double[][]::new);
    }
  }

  private PatchCodes() {}

  public static void main(String[] arguments) throws IOException {
    Options options = Options.builder().patch(Integer.parseInt(arguments[1])).build();
    for (String name : List.of(arguments).subList(2, arguments.length)) {
      if (name.equals("fashion")) {
        timeFashion(options);
      } else {
        compare(name, new DataSets(Path.of(arguments[0])).arff(name), options);
      }
    }
  }

  /** Two thirds of the images train, and one third tests. */
  private static void compare(String name, Instances data, Options options) {
    data.randomize(new Random(1));
    data.stratify(3);
    Instances train = data.trainCV(3, 0, new Random(1));
    Instances test = data.testCV(3, 0);
    Model model = Cnsc.fit(Rows.of(pixels(train)), options);
    System.out.printf(
        Locale.ROOT,
        "| `%s` | %.1f | %.1f |%n",
        name,
        accuracy(train, test, rows -> rows),
        accuracy(train, test, rows -> model.encode(Rows.of(rows))));
  }

  private static double accuracy(
      Instances train, Instances test, UnaryOperator<double[][]> features) {
    double[][] rows = features.apply(pixels(train));
    LinearClassifier classifier = new LinearClassifier(rows[0].length, train.numClasses());
    int[] labels = labels(train);
    int first = rows.length * 4 / 5;
    classifier.add(Arrays.copyOf(rows, first), Arrays.copyOf(labels, first));
    classifier.addLast(
        Arrays.copyOfRange(rows, first, rows.length),
        Arrays.copyOfRange(labels, first, rows.length));
    return classifier.accuracy(features.apply(pixels(test)), labels(test));
  }

  private static double[][] pixels(Instances data) {
    return data.stream()
        .map(row -> Arrays.copyOf(row.toDoubleArray(), data.classIndex()))
        .toArray(double[][]::new);
  }

  private static int[] labels(Instances data) {
    return data.stream().mapToInt(row -> (int) row.classValue()).toArray();
  }

  /** The time is that of the fit and the encoding, without the classifier's. */
  private static void timeFashion(Options options) throws IOException {
    Images train = read("train");
    Images test = read("t10k");
    long nanos = -System.nanoTime();
    Model model =
        Cnsc.fit(
            Rows.inPasses(
                () ->
                    IntStream.range(0, train.labels.length / BATCH)
                        .mapToObj(b -> Rows.of(train.rows(b * BATCH, (b + 1) * BATCH)))
                        .iterator()),
            options);
    nanos += System.nanoTime();
    double fit = nanos / 1e9;
    LinearClassifier classifier = new LinearClassifier(model.codeSize(), 10);
    for (int from = 0; from < train.labels.length; from += BATCH) {
      nanos -= System.nanoTime();
      double[][] codes = model.encode(Rows.of(train.rows(from, from + BATCH)));
      nanos += System.nanoTime();
      int[] labels = Arrays.copyOfRange(train.labels, from, from + BATCH);
      if (from + BATCH < train.labels.length) {
        classifier.add(codes, labels);
      } else {
        classifier.addLast(codes, labels);
      }
    }
    nanos -= System.nanoTime();
    double[][] codes = model.encode(Rows.of(test.rows(0, test.labels.length)));
    nanos += System.nanoTime();
    System.out.printf(
        Locale.ROOT,
        "fashion: %.1f s, of which the fit took %.1f; %.1f%% right%n",
        nanos / 1e9,
        fit,
        classifier.accuracy(codes, test.labels));
  }

  private static Images read(String part) throws IOException {
    byte[] labels = body(part + "-labels-idx1-ubyte.gz", 2);
    byte[] pixels = body(part + "-images-idx3-ubyte.gz", 4);
    return new Images(
        pixels,
        pixels.length / labels.length,
        IntStream.range(0, labels.length).map(i -> labels[i]).toArray());
  }

  /** An IDX file after its header of so many integers. */
  private static byte[] body(String file, int header) throws IOException {
    try (InputStream in = new GZIPInputStream(Files.newInputStream(FASHION.resolve(file)))) {
      in.skipNBytes((long) header * Integer.BYTES);
      return in.readAllBytes();
    }
  }
}
