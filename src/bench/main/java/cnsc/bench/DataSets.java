package cnsc.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import cnsc.Rows;
import cnsc.internal.weka.Selection;
import java.io.BufferedReader;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.ToDoubleBiFunction;
import java.util.stream.IntStream;
import java.util.zip.GZIPInputStream;
import weka.core.Attribute;
import weka.core.DenseInstance;
import weka.core.Instance;
import weka.core.Instances;
import weka.core.SparseInstance;

/** The benchmark matrices, read from the {@code data} folder of a benchmark kit. */
record DataSets(Path kit) {
  private static final Path FASHION =
      Path.of("/usr/share/datasets/fashion-mnist/train-images-idx3-ubyte.gz");

  /** A matrix as the speed cases define it. */
  Instances load(String name) throws IOException {
    return switch (name) {
      case "fashion" -> images(FASHION);
      case "coil100" ->
          images(kit.resolve("data/coil100-1.idx3.gz"), kit.resolve("data/coil100-2.idx3.gz"));
      case "20newsgroups", "re0" -> unitRows(arff(name), (column, count) -> Math.log1p(count));
      default -> arff(name);
    };
  }

  /** A file with its class last. Text becomes TF-IDF rows of unit length. */
  Instances labelled(String name) throws IOException {
    Instances data = arff(name);
    if (!isText(name)) {
      return data;
    }
    int[] documents = new int[data.numAttributes()];
    data.forEach(
        row -> IntStream.range(0, row.numValues()).forEach(t -> documents[row.index(t)]++));
    return unitRows(
        data,
        (column, count) -> Math.log1p(count) * Math.log((double) data.size() / documents[column]));
  }

  static boolean isText(String name) {
    return Set.of("re0", "20newsgroups").contains(name);
  }

  /** A file of the kit as it is, with its class last. */
  Instances arff(String name) throws IOException {
    Path table = kit.resolve("data/weka/" + name + ".arff");
    try (BufferedReader text =
        new BufferedReader(
            new InputStreamReader(
                Files.exists(table)
                    ? Files.newInputStream(table)
                    : open(kit.resolve("data/" + name + ".arff.gz")),
                UTF_8))) {
      Instances data = new Instances(text);
      data.setClassIndex(data.numAttributes() - 1);
      return data;
    }
  }

  /** All but the class, with an indicator for each label of a nominal attribute. */
  static Rows rows(Instances data) {
    return Selection.numericAndNominal(data).rows(data);
  }

  /** Weights each stored value by its column, then scales rows to unit length, in place. */
  static Instances unitRows(Instances data, ToDoubleBiFunction<Integer, Double> weighting) {
    for (int i = 0; i < data.size(); i++) {
      Instance row = data.get(i);
      int[] columns = IntStream.range(0, row.numValues()).map(row::index).toArray();
      double[] values = new double[columns.length];
      double squares = 0;
      for (int t = 0; t < values.length; t++) {
        boolean label = columns[t] == data.classIndex();
        values[t] =
            label ? row.valueSparse(t) : weighting.applyAsDouble(columns[t], row.valueSparse(t));
        squares += label ? 0 : values[t] * values[t];
      }
      for (int t = 0; t < values.length && squares > 0; t++) {
        values[t] /= columns[t] == data.classIndex() ? 1 : Math.sqrt(squares);
      }
      data.set(i, new SparseInstance(1, values, columns, data.numAttributes()));
    }
    return data;
  }

  /** The class of each row of fashion. */
  static byte[] fashionClasses() throws IOException {
    try (InputStream in = open(FASHION.resolveSibling("train-labels-idx1-ubyte.gz"))) {
      in.skipNBytes(2 * Integer.BYTES);
      return in.readAllBytes();
    }
  }

  /** IDX files: a header of four integers, then a byte for each pixel. */
  private static Instances images(Path... files) throws IOException {
    List<double[]> rows = new ArrayList<>();
    for (Path file : files) {
      try (DataInputStream in = new DataInputStream(open(file))) {
        in.readInt();
        int count = in.readInt();
        byte[] pixels = new byte[in.readInt() * in.readInt()];
        for (int i = 0; i < count; i++) {
          in.readFully(pixels);
          double[] row = new double[pixels.length];
          Arrays.setAll(row, c -> Byte.toUnsignedInt(pixels[c]));
          rows.add(row);
        }
      }
    }
    ArrayList<Attribute> attributes = new ArrayList<>();
    for (int c = 0; c < rows.get(0).length; c++) {
      attributes.add(new Attribute("pixel" + (c + 1)));
    }
    Instances data = new Instances("images", attributes, rows.size());
    rows.forEach(row -> data.add(new DenseInstance(1, row)));
    return data;
  }

  private static InputStream open(Path file) throws IOException {
    return new GZIPInputStream(Files.newInputStream(file), 1 << 16);
  }
}
