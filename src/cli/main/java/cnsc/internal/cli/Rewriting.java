package cnsc.internal.cli;

import cnsc.Emit;
import cnsc.internal.cli.read.Cache;
import cnsc.internal.cli.read.PassedColumn;
import cnsc.internal.cli.terminal.Terminal;
import cnsc.internal.data.HeldRows;
import cnsc.internal.data.Row;
import cnsc.internal.data.Table;
import cnsc.internal.model.Dictionary;
import cnsc.internal.model.Encoder;
import cnsc.internal.model.Residuals;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Writes a new row for each of a file's: its code, or what its code stands for. */
record Rewriting(Cache cache, Destination destination, Terminal terminal) {
  /** Gives the new rows of a block, by index. */
  interface Rule {
    IntFunction<double[]> of(HeldRows block);
  }

  static List<String> atomNames(Dictionary dictionary) {
    return IntStream.rangeClosed(1, dictionary.size()).mapToObj(j -> "atom" + j).toList();
  }

  static List<String> attributeNames(Dictionary dictionary) {
    return dictionary.preparation().columnNames().subList(0, dictionary.preparation().attributes());
  }

  void encode(Dictionary dictionary, Emit emit, int threads) throws IOException {
    Encoder encoder = new Encoder(dictionary);

    List<String> names =
        switch (emit) {
          case CODES -> atomNames(dictionary);
          case REBUILT -> attributeNames(dictionary);
          case RESIDUAL ->
              Stream.concat(attributeNames(dictionary).stream(), Stream.of("residual")).toList();
        };
    write(
        "Encoding",
        names,
        block -> {
          double[][] codes = encoder.encode(block, threads).codes();
          return switch (emit) {
            case CODES -> i -> codes[i];
            case REBUILT -> i -> dictionary.rebuild(block, i, codes[i]);
            case RESIDUAL ->
                i -> {
                  double[] row = values(block, i, names.size());
                  row[block.width()] = new Residuals(encoder).of(block, i, codes[i]);
                  return row;
                };
          };
        });
  }

  void decode(Dictionary dictionary) throws IOException {
    write(
        "Decoding",
        attributeNames(dictionary),
        block ->
            i -> {
              double[] code = values(block, i, block.width());
              if (!Arrays.stream(code).allMatch(Double::isFinite)) {
                throw new IllegalArgumentException(
                    "The code in "
                        + block.describeRow(i)
                        + " has a missing or infinite value: mend it.");
              }
              return dictionary.decode(code, 1);
            });
  }

  private static double[] values(Table table, int index, int width) {
    Row row = new Row();
    table.read(index, row);
    return row.toArray(width);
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
                    IntFunction<double[]> rows = rule.of(block);
                    for (int i = 0; i < block.size(); i++) {
                      writer.write(rows.apply(i), cells.get(i), block.weight(i));
                    }
                    terminal.requireOutput();
                    bar.step(block.size());
                  }));
    }
  }
}
