package cnsc.internal.cli.write;

import cnsc.Classifier;
import cnsc.Clusters;
import cnsc.Emit;
import cnsc.Encoding;
import cnsc.Model;
import cnsc.Rows;
import cnsc.Units;
import cnsc.internal.cli.cache.Cache;
import cnsc.internal.cli.terminal.Terminal;
import cnsc.internal.files.PassedColumn;
import cnsc.internal.output.CodeColumns;
import cnsc.internal.output.Outputs;
import cnsc.spi.Naming;
import cnsc.spi.Table;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.ArrayUtils;
import org.jspecify.annotations.Nullable;
import weka.core.Attribute;
import weka.core.Utils;

/** Writes a new row for each row of a file, followed by the cells that pass through. */
public record Rewriting(Cache cache, TableOutput table) {
  private static final String PREDICTION = "prediction";

  /** Gives the new rows of a block, by index, from its rows and their passed cells. */
  private interface Rule {
    IntFunction<TableRow> of(Table block, List<List<@Nullable String>> cells);
  }

  /** Writes each row's code, or what --emit says. */
  void encode(Coding coding) throws IOException {
    Model model = coding.model();
    Emit emit = coding.emit();
    CodeColumns columns = coding.columns();
    BitSet asNumbers = new BitSet();
    cache.contents().matching().numberColumns().forEach(asNumbers::set);
    RebuiltColumns own = new RebuiltColumns(model.schema(), model.attributeNames(), asNumbers::get);
    List<Attribute> uncoded = cache.withoutCoded(passed());
    Rule rule =
        (block, cells) -> {
          Encoding encoding = model.encoding(Rows.fromHost(block), coding.threads());
          return i ->
              switch (emit) {
                case CODES ->
                    new TableRow(
                        columns.values(encoding, i),
                        cache.withoutCoded(cells.get(i)),
                        block.weight(i));
                case REBUILT -> {
                  double[] row = encoding.rebuilt(i);
                  List<@Nullable String> texts = new ArrayList<>(own.labels(row));
                  texts.addAll(cache.withoutCoded(cells.get(i)));
                  yield new TableRow(own.numbers(row), texts, block.weight(i));
                }
                case RESIDUAL ->
                    new TableRow(
                        ArrayUtils.add(own.numbers(block.values(i)), encoding.residual(i)),
                        cells.get(i),
                        block.weight(i));
              };
        };
    switch (emit) {
      case CODES -> write("Encoding", columns.names(coding.names()), uncoded, model.units(), rule);
      case REBUILT ->
          write(
              "Encoding",
              own.numberNames(),
              Stream.concat(own.nominalAttributes().stream(), uncoded.stream()).toList(),
              null,
              rule);
      case RESIDUAL ->
          write(
              "Encoding",
              Stream.concat(own.numberNames().stream(), Stream.of(Outputs.RESIDUAL)).toList(),
              passed(),
              null,
              rule);
    }
  }

  /** Writes each row's cluster and its memberships. */
  public void cluster(Clusters clusters, int threads) throws IOException {
    List<String> names = new ArrayList<>(List.of("cluster"));
    IntStream.range(0, clusters.size()).forEach(c -> names.add("membership" + c));
    Rule rule =
        (block, cells) -> {
          Encoding encoding = clusters.model().encoding(Rows.fromHost(block), threads);
          return i -> {
            double[] code = encoding.code(i);
            return new TableRow(
                ArrayUtils.addFirst(clusters.memberships(code), clusters.assign(code)),
                cells.get(i),
                block.weight(i));
          };
        };
    write("Assigning", names, passed(), null, rule);
  }

  /** Writes each row's predicted number, or its classes' probabilities and the likeliest label. */
  public void classify(Classifier classifier, int threads) throws IOException {
    List<String> classes = classifier.classes();
    if (classes.isEmpty()) {
      Rule rule =
          (block, cells) -> {
            double[] numbers = classifier.predict(Rows.fromHost(block), threads);
            return i -> new TableRow(new double[] {numbers[i]}, cells.get(i), block.weight(i));
          };
      write("Predicting", List.of(PREDICTION), passed(), null, rule);
      return;
    }
    List<String> names = classes.stream().map(label -> "probability_" + label).toList();
    List<Attribute> texts = new ArrayList<>(passed());
    Set<String> taken = new HashSet<>(texts.stream().map(Attribute::name).toList());
    texts.add(0, new Attribute(Naming.unique(PREDICTION, taken), classes));
    Rule rule =
        (block, cells) -> {
          double[][] probabilities = classifier.probabilities(Rows.fromHost(block), threads);
          for (int i = 0; i < block.size(); i++) {
            cells.get(i).add(0, classes.get(Utils.maxIndex(probabilities[i])));
          }
          return i -> new TableRow(probabilities[i], cells.get(i), block.weight(i));
        };
    write("Predicting", names, texts, null, rule);
  }

  /** Writes the row that each code stands for. */
  public void decode(Model model) throws IOException {
    Rule rule =
        (block, cells) ->
            i -> new TableRow(model.decode(finiteCode(block, i)), cells.get(i), block.weight(i));
    write("Decoding", model.attributeNames(), passed(), null, rule);
  }

  private static double[] finiteCode(Table block, int index) {
    double[] code = block.values(index);
    if (!Arrays.stream(code).allMatch(Double::isFinite)) {
      throw new IllegalArgumentException(
          "The code in " + block.describeRow(index) + " has a missing or infinite value: mend it.");
    }
    return code;
  }

  private List<Attribute> passed() {
    return cache.passed().stream().map(PassedColumn::attribute).toList();
  }

  private void write(
      String title, List<String> names, List<Attribute> passed, @Nullable Units units, Rule rule)
      throws IOException {
    try (Terminal.Bar bar = table.terminal().bar(title, cache.rows())) {
      TableOutput.Content rows =
          writer ->
              cache.forEachBlock(
                  (block, cells) -> {
                    writer.write(block.size(), rule.of(block, cells));
                    table.terminal().requireOutput();
                    bar.step(block.size());
                  });
      table.write(names, passed, units, rows);
    }
  }
}
