package cnsc.internal.cli.write;

import cnsc.Model;
import cnsc.Schema;
import cnsc.spi.Matching;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import weka.core.Attribute;
import weka.core.Utils;

/** A model's columns as a table shows them: numbers, and labels in place of their indicators. */
final class RebuiltColumns {
  private final List<String> names;
  private final int[] numbers;
  private final List<Labels> nominals = new ArrayList<>();

  /** A nominal attribute, and the column of its first label. */
  private record Labels(Schema.Attribute attribute, int start) {
    String likeliest(double[] row) {
      double[] own = Arrays.copyOfRange(row, start, start + attribute.labels().size());
      return attribute.labels().get(Utils.maxIndex(own));
    }
  }

  /** Indicators that the file holds as numbers stay numbers. */
  RebuiltColumns(Model model, Matching file) {
    names = model.attributeNames();
    Set<Integer> asNumbers = file.numberColumns().boxed().collect(Collectors.toSet());
    IntStream.Builder plain = IntStream.builder();
    int start = 0;
    for (Schema.Attribute attribute : model.schema().attributes()) {
      int end = start + (attribute.isCoded() ? attribute.columnNames().size() : 0);
      if (attribute.isNominal()
          && end > start
          && IntStream.range(start, end).noneMatch(asNumbers::contains)) {
        nominals.add(new Labels(attribute, start));
      } else {
        IntStream.range(start, end).forEach(plain);
      }
      start = end;
    }
    numbers = plain.build().toArray();
  }

  List<String> numberNames() {
    return IntStream.of(numbers).mapToObj(names::get).toList();
  }

  double[] numbers(double[] row) {
    return IntStream.of(numbers).mapToDouble(column -> row[column]).toArray();
  }

  List<Attribute> nominalAttributes() {
    return nominals.stream()
        .map(nominal -> new Attribute(nominal.attribute().name(), nominal.attribute().labels()))
        .toList();
  }

  /** Each nominal attribute's most likely label in a rebuilt row. */
  List<String> labels(double[] row) {
    return nominals.stream().map(nominal -> nominal.likeliest(row)).toList();
  }
}
