package cnsc.internal.cli.write;

import cnsc.Classifier;
import cnsc.Clusters;
import cnsc.Emit;
import cnsc.Encoding;
import cnsc.Explanation;
import cnsc.Model;
import cnsc.Rows;
import cnsc.Units;
import cnsc.internal.cli.cache.Block;
import cnsc.internal.cli.cache.Cache;
import cnsc.internal.cli.terminal.Terminal;
import cnsc.internal.files.IoConsumer;
import cnsc.internal.files.PassedColumn;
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
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.ArrayUtils;
import org.jspecify.annotations.Nullable;
import weka.core.Attribute;
import weka.core.Utils;

/** Writes a new row for each row of a file, followed by the cells that pass through. */
public record Rewriting(Cache cache, TableOutput table) {
  private static final String PREDICTION = "prediction";

  /** Gives the new numbers of a block's rows, by index. It may change their passed cells. */
  private interface Rule {
    IntFunction<double[]> of(Block block);
  }

  /** Writes each row's code, or what --emit says. */
  void encode(Coding coding) throws IOException {
    Model model = coding.model();
    Emit emit = coding.emit();
    RebuiltColumns own = new RebuiltColumns(model, cache.matching());
    List<String> names =
        switch (emit) {
          case CODES -> coding.columns().names(coding.names());
          case REBUILT -> own.numberNames();
          case RESIDUAL ->
              Stream.concat(own.numberNames().stream(), Stream.of(Outputs.RESIDUAL)).toList();
        };
    // Coded labels stand beside a residual as they came, and in a rebuilt row as the model sees
    // them.
    List<Attribute> rebuiltLabels = emit == Emit.REBUILT ? own.nominalAttributes() : List.of();
    List<Attribute> texts = new ArrayList<>(rebuiltLabels);
    texts.addAll(emit == Emit.RESIDUAL ? passed() : cache.withoutCoded(passed()));
    Rule rule =
        block -> {
          Encoding encoding = model.encoding(Rows.fromHost(block), coding.threads());
          if (emit != Emit.RESIDUAL) {
            block.cells().replaceAll(cache::withoutCoded);
          }
          for (int i = 0; i < block.size() && !rebuiltLabels.isEmpty(); i++) {
            block.cells().get(i).addAll(0, own.labels(encoding.rebuilt(i)));
          }
          return switch (emit) {
            case CODES -> i -> coding.columns().values(encoding, i);
            case REBUILT -> i -> own.numbers(encoding.rebuilt(i));
            case RESIDUAL ->
                i -> ArrayUtils.add(own.numbers(block.values(i)), encoding.residual(i));
          };
        };
    write("Encoding", names, texts, emit == Emit.CODES ? model.units() : null, rule);
  }

  /** Writes each row's cluster and its memberships. */
  public void cluster(Clusters clusters, int threads) throws IOException {
    List<String> names = new ArrayList<>(List.of("cluster"));
    IntStream.range(0, clusters.size()).forEach(c -> names.add("membership" + c));
    Rule rule =
        block -> {
          Encoding encoding = clusters.model().encoding(Rows.fromHost(block), threads);
          return i -> {
            double[] code = encoding.code(i);
            return ArrayUtils.addFirst(clusters.membershipsOfCode(code), clusters.assignCode(code));
          };
        };
    write("Assigning", names, passed(), null, rule);
  }

  /**
   * Writes each row's predicted number, or its classes' probabilities and the likeliest label, and
   * then so many of its strongest reasons.
   */
  public void classify(Classifier classifier, int reasons, int threads) throws IOException {
    List<String> classes = classifier.classes();
    Set<String> taken = new HashSet<>(passed().stream().map(Attribute::name).toList());
    List<Attribute> texts = new ArrayList<>();
    if (!classes.isEmpty()) {
      texts.add(new Attribute(Naming.unique(PREDICTION, taken), classes));
    }
    Naming.numbered("reason", reasons)
        .forEach(name -> texts.add(new Attribute(Naming.unique(name, taken), true)));
    texts.addAll(passed());
    Rule rule =
        block -> {
          Rows rows = Rows.fromHost(block);
          List<Explanation> explained = reasons > 0 ? classifier.explain(rows, threads) : List.of();
          for (int i = 0; i < explained.size(); i++) {
            block.cells().get(i).addAll(0, cells(explained.get(i), reasons));
          }
          if (classes.isEmpty()) {
            double[] numbers = classifier.predict(rows, threads);
            return i -> new double[] {numbers[i]};
          }
          double[][] probabilities = classifier.probabilities(rows, threads);
          for (int i = 0; i < block.size(); i++) {
            block.cells().get(i).add(0, classes.get(Utils.maxIndex(probabilities[i])));
          }
          return i -> probabilities[i];
        };
    List<String> names = classes.stream().map(label -> "probability_" + label).toList();
    write("Predicting", classes.isEmpty() ? List.of(PREDICTION) : names, texts, null, rule);
  }

  /** A row's first reasons, with missing cells if it has fewer. */
  private static List<@Nullable String> cells(Explanation explanation, int count) {
    String[] texts = explanation.reasons().stream().map(Object::toString).toArray(String[]::new);
    return Arrays.asList(Arrays.copyOf(texts, count));
  }

  /** Writes the row that each code stands for. */
  public void decode(Model model) throws IOException {
    Rule rule = block -> i -> model.decode(finiteCode(block, i));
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
      IoConsumer<TableWriter> rows =
          writer ->
              cache.forEachBlock(
                  block -> {
                    IntFunction<double[]> values = rule.of(block);
                    writer.write(
                        block.size(),
                        i -> new TableRow(values.apply(i), block.cells().get(i), block.weight(i)));
                    table.terminal().requireOutput();
                    bar.step(block.size());
                  });
      table.write(names, passed, units, rows);
    }
  }
}
