package cnsc.internal.cli;

import cnsc.Encoding;
import cnsc.Model;
import cnsc.Rows;
import cnsc.internal.cli.read.Cache;
import cnsc.internal.cli.read.Cell;
import cnsc.internal.cli.read.Numbers;
import java.io.IOException;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Finds cells in a file's rows and a model's attributes, and rebuilds them. */
final class Prediction {
  private final Model model;
  private final List<Cell> cells;
  private final Map<String, Integer> attributes = new HashMap<>();
  private final Map<String, List<Integer>> cellsOfRow;

  Prediction(Model model, List<Cell> cells) {
    this.model = model;
    this.cells = cells;
    List<String> names = model.attributeNames();
    IntStream.range(0, names.size()).forEach(a -> attributes.put(names.get(a), a));
    // Names that are numbers are ids, which a position must not be taken for.
    if (names.stream().noneMatch(Numbers::isPlain)) {
      IntStream.range(0, names.size()).forEach(a -> attributes.put(String.valueOf(a + 1), a));
    }
    cellsOfRow =
        IntStream.range(0, cells.size())
            .boxed()
            .collect(Collectors.groupingBy(t -> cells.get(t).row()));
  }

  /**
   * NaN for a cell whose row or attribute is unknown. Rows go by name if all of the data's names
   * differ and any cell uses one.
   */
  double[] of(Cache cache, int threads) throws IOException {
    Set<String> names = new HashSet<>();
    cache.forEachBlock(
        (block, passed) ->
            passed.stream()
                .filter(own -> !own.isEmpty())
                .forEach(own -> names.add(String.valueOf(own.get(0)))));
    boolean byName =
        names.size() == cache.rows() && !Collections.disjoint(names, cellsOfRow.keySet());
    double[] values = new double[cells.size()];
    Arrays.fill(values, Double.NaN);
    AtomicLong number = new AtomicLong();
    cache.forEachBlock(
        (block, passed) -> {
          Encoding encoding = model.encoding(Rows.fromHost(block), threads);
          for (int i = 0; i < block.size(); i++) {
            String row = String.valueOf(byName ? passed.get(i).get(0) : number.incrementAndGet());
            for (int t : cellsOfRow.getOrDefault(row, List.of())) {
              Integer attribute = attributes.get(cells.get(t).attribute());
              values[t] = attribute == null ? Double.NaN : encoding.rebuilt(i, attribute);
            }
          }
        });
    if (values.length > 0 && Arrays.stream(values).allMatch(Double::isNaN)) {
      throw new IllegalArgumentException(
          "No cell names a row of the data and an attribute that the model has seen; the first is '"
              + cells.get(0).row()
              + "', '"
              + cells.get(0).attribute()
              + "': check --cells.");
    }
    return values;
  }
}
