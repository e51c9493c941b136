package cnsc.internal.cli.write;

import cnsc.Classifier;
import cnsc.Clusters;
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
import cnsc.spi.Spellings;
import cnsc.spi.Table;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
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
    RebuiltColumns own = new RebuiltColumns(coding.model(), cache.matching());
    switch (coding.emit()) {
      case CODES -> writeCodes(coding);
      case REBUILT -> writeRebuilt(coding, own);
      case RESIDUAL -> writeResiduals(coding, own);
      case FILLED -> writeFilled(coding, own);
    }
  }

  private void writeCodes(Coding coding) throws IOException {
    Rule rule =
        block -> {
          block.cells().replaceAll(cache::withoutCoded);
          return coding.codes(block);
        };
    List<String> names = coding.columns().names(coding.names());
    write("Encoding", names, cache.withoutCoded(passed()), coding.model().units(), rule);
  }

  /** Coded labels are written as the model sees them. */
  private void writeRebuilt(Coding coding, RebuiltColumns own) throws IOException {
    List<Attribute> labels = own.nominalAttributes();
    List<Attribute> texts = new ArrayList<>(labels);
    texts.addAll(cache.withoutCoded(passed()));
    Rule rule =
        block -> {
          Encoding encoding = coding.encode(block);
          block.cells().replaceAll(cache::withoutCoded);
          for (int i = 0; i < block.size() && !labels.isEmpty(); i++) {
            block.cells().get(i).addAll(0, own.labels(encoding.rebuilt(i)));
          }
          return i -> own.numbers(encoding.rebuilt(i));
        };
    write("Encoding", own.numberNames(), texts, null, rule);
  }

  private void writeResiduals(Coding coding, RebuiltColumns own) throws IOException {
    Rule rule =
        block -> {
          Encoding encoding = coding.encode(block);
          return i -> ArrayUtils.add(own.numbers(block.values(i)), encoding.residual(i));
        };
    List<String> names = new ArrayList<>(own.numberNames());
    names.add(Outputs.RESIDUAL);
    write("Encoding", names, passed(), null, rule);
  }

  /** The columns keep the file's order. A label that the model does not know stays as it is. */
  private void writeFilled(Coding coding, RebuiltColumns own) throws IOException {
    List<Attribute> texts = new ArrayList<>(passed());
    List<String> textNames = texts.stream().map(Attribute::name).toList();
    List<Attribute> labels = own.nominalAttributes();
    int[] places =
        Spellings.like(labels.stream().map(Attribute::name).toList(), textNames).stream()
            .mapToInt(textNames::indexOf)
            .toArray();
    int[] present =
        IntStream.range(0, places.length)
            .filter(n -> cache.labelled().contains(places[n]))
            .toArray();
    for (int n : present) {
      texts.set(places[n], cache.passed().get(places[n]).admitting(labels.get(n)));
    }
    Rule rule =
        block -> {
          Encoding encoding = coding.encode(block);
          for (int i = 0; i < block.size(); i++) {
            List<@Nullable String> cells = block.cells().get(i);
            int[] gaps = Arrays.stream(present).filter(n -> cells.get(places[n]) == null).toArray();
            if (gaps.length > 0) {
              List<String> likeliest = own.labels(encoding.filled(i));
              Arrays.stream(gaps).forEach(n -> cells.set(places[n], likeliest.get(n)));
            }
          }
          return i -> own.numbers(encoding.filled(i));
        };
    new Rewriting(cache, table.ordered(cache.order()))
        .write("Filling", Spellings.like(own.numberNames(), cache.order()), texts, null, rule);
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
          "The code in "
              + block.describeRow(index)
              + " has a missing or infinite value: correct it.");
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
