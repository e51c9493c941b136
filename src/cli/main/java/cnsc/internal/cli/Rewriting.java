package cnsc.internal.cli;

import cnsc.Clusters;
import cnsc.Emit;
import cnsc.Encoding;
import cnsc.Model;
import cnsc.Rows;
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
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import weka.core.Attribute;
import weka.core.Utils;

/** Writes a new row for each of a file's: its code, or what its code stands for. */
record Rewriting(Cache cache, Destination destination, Terminal terminal) {
  private static final String PREDICTION = "prediction";

  /** Gives the new rows of a block, by index. */
  interface Rule {
    IntFunction<double[]> of(Table block);
  }

  void encode(Model model, List<String> codeNames, Emit emit, CodeColumns columns, int threads)
      throws IOException {
    destination.units = emit == Emit.CODES ? model.units() : null;
    List<String> names =
        switch (emit) {
          case CODES -> columns.names(codeNames);
          case REBUILT -> model.attributeNames();
          case RESIDUAL ->
              Stream.concat(model.attributeNames().stream(), Stream.of(Outputs.RESIDUAL)).toList();
        };
    write(
        "Encoding",
        names,
        block -> {
          Encoding encoding = model.encoding(Rows.fromHost(block), threads);
          return switch (emit) {
            case CODES -> i -> columns.values(encoding, i);
            case REBUILT -> encoding::rebuilt;
            case RESIDUAL ->
                i -> {
                  double[] row = Arrays.copyOf(block.values(i), names.size());
                  row[block.width()] = encoding.residual(i);
                  return row;
                };
          };
        });
  }

  void cluster(Clusters clusters, int threads) throws IOException {
    List<String> names =
        Stream.concat(
                Stream.of("cluster"),
                IntStream.range(0, clusters.size()).mapToObj(c -> "membership" + c))
            .toList();
    write(
        "Assigning",
        names,
        block -> {
          Encoding encoding = clusters.model().encoding(Rows.fromHost(block), threads);
          return i -> {
            double[] code = encoding.code(i);
            return DoubleStream.concat(
                    DoubleStream.of(clusters.assign(code)),
                    Arrays.stream(clusters.memberships(code)))
                .toArray();
          };
        });
  }

  /** Writes each row's number, or its classes' probabilities and the likeliest label. */
  void classify(cnsc.Classifier classifier, int threads) throws IOException {
    List<String> classes = classifier.classes();
    List<String> names =
        classes.isEmpty()
            ? List.of(PREDICTION)
            : classes.stream().map(label -> "probability_" + label).toList();
    List<Attribute> texts =
        cache.passed().stream()
            .map(PassedColumn::attribute)
            .collect(Collectors.toCollection(ArrayList::new));
    if (!classes.isEmpty()) {
      Set<String> taken =
          texts.stream().map(Attribute::name).collect(Collectors.toCollection(HashSet::new));
      texts.add(0, new Attribute(Naming.unique(PREDICTION, taken), classes));
    }
    Indicators indicators = new Indicators(cache);
    try (Terminal.Bar bar = terminal.bar("Predicting", cache.rows())) {
      destination.write(
          names,
          texts,
          terminal,
          writer ->
              cache.forEachBlock(
                  (block, cells) -> {
                    Rows rows = indicators.filled(block, cells);
                    if (classes.isEmpty()) {
                      double[] numbers = classifier.predict(rows, threads);
                      writer.write(block, i -> new double[] {numbers[i]}, cells);
                    } else {
                      double[][] probabilities = classifier.probabilities(rows, threads);
                      for (int i = 0; i < block.size(); i++) {
                        cells.get(i).add(0, classes.get(Utils.maxIndex(probabilities[i])));
                      }
                      writer.write(block, i -> probabilities[i], cells);
                    }
                    terminal.requireOutput();
                    bar.step(block.size());
                  }));
    }
  }

  void decode(Model model) throws IOException {
    write(
        "Decoding",
        model.attributeNames(),
        block ->
            i -> {
              double[] code = block.values(i);
              if (!Arrays.stream(code).allMatch(Double::isFinite)) {
                throw new IllegalArgumentException(
                    "The code in "
                        + block.describeRow(i)
                        + " has a missing or infinite value: mend it.");
              }
              return model.decode(code);
            });
  }

  private void write(String title, List<String> names, Rule rule) throws IOException {
    try (Terminal.Bar bar = terminal.bar(title, cache.rows())) {
      destination.write(
          names,
          cache.passed().stream().map(PassedColumn::attribute).toList(),
          terminal,
          writer ->
              cache.forEachBlock(
                  (block, cells) -> {
                    writer.write(block, rule.of(block), cells);
                    terminal.requireOutput();
                    bar.step(block.size());
                  }));
    }
  }
}
