package cnsc.internal.weka;

import java.io.IOException;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import weka.core.Attribute;
import weka.core.DenseInstance;
import weka.core.Instance;
import weka.core.Instances;
import weka.core.Utils;
import weka.filters.Filter;
import weka.filters.unsupervised.attribute.CNSC;

/** Small data sets and shorthand for the tests. */
final class Tables {
  private Tables() {}

  static Instances arff(String attributes, String rows) throws IOException {
    String header =
        Arrays.stream(attributes.split(";"))
            .map(a -> "@attribute " + a.strip() + "\n")
            .collect(Collectors.joining());
    return new Instances(
        new StringReader("@relation test\n" + header + "@data\n" + rows.replace(';', '\n') + "\n"));
  }

  /** Uniform values in attributes x0, x1 and so on. */
  static Instances uniform(int rows, int columns) {
    ArrayList<Attribute> attributes = new ArrayList<>();
    IntStream.range(0, columns).forEach(c -> attributes.add(new Attribute("x" + c)));
    Instances data = new Instances("uniform", attributes, rows);
    Random random = new Random(1);
    IntStream.range(0, rows)
        .forEach(i -> data.add(new DenseInstance(1, random.doubles(columns).toArray())));
    return data;
  }

  /** Three classes, the last attribute, each with its own third of twelve attributes raised. */
  static Instances labelled(int rows) {
    Instances data = uniform(rows, 12);
    data.insertAttributeAt(new Attribute("class", List.of("a", "b", "c")), 12);
    data.setClassIndex(12);
    for (int i = 0; i < rows; i++) {
      Instance row = data.get(i);
      row.setClassValue(i % 3);
      IntStream.range(4 * (i % 3), 4 * (i % 3) + 4).forEach(c -> row.setValue(c, row.value(c) + 3));
    }
    return data;
  }

  static CNSC filter(String options, Object... more) throws Exception {
    CNSC filter = new CNSC();
    filter.setOptions(
        Stream.concat(
                Arrays.stream(Utils.splitOptions(options)),
                Arrays.stream(more).map(String::valueOf))
            .toArray(String[]::new));
    return filter;
  }

  static Instances fit(Filter filter, Instances data) throws Exception {
    filter.setInputFormat(data);
    return Filter.useFilter(data, filter);
  }

  static double[][] values(Instances data) {
    return data.stream().map(Instance::toDoubleArray).toArray(double[][]::new);
  }

  static List<String> names(Instances data) {
    return IntStream.range(0, data.numAttributes())
        .mapToObj(a -> data.attribute(a).name())
        .toList();
  }

  /** Noisy images of 8 × 8 pixels with stripes at any offset, whose direction is the class. */
  static Instances stripes(int rows, int channels) {
    Instances data = uniform(rows, 64 * channels);
    data.insertAttributeAt(new Attribute("class", List.of("upright", "level")), 64 * channels);
    data.setClassIndex(64 * channels);
    for (int i = 0; i < rows; i++) {
      Instance row = data.get(i);
      row.setClassValue(i % 2);
      for (int c = 0; c < 64 * channels; c++) {
        int across = i % 2 == 0 ? c / channels % 8 : c / channels / 8;
        row.setValue(c, row.value(c) + ((across + i / 2) % 4 == 0 ? 4 : 0));
      }
    }
    return data;
  }
}
