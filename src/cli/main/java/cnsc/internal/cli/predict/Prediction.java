package cnsc.internal.cli.predict;

import cnsc.Encoding;
import cnsc.Model;
import cnsc.Rows;
import cnsc.internal.cli.cache.Cache;
import cnsc.internal.cli.cache.UsedColumns;
import cnsc.internal.cli.read.Cell;
import cnsc.internal.files.Numbers;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Finds cells in a file's rows and a model's attributes, and rebuilds them. A cell whose row or
 * attribute is unknown gets the mean of what is known of it.
 */
public final class Prediction {
  /** Where a value comes from. */
  public enum Basis {
    MODEL,
    ATTRIBUTE_MEAN,
    ROW_MEAN,
    OVERALL_MEAN
  }

  /** A cell's value. */
  public record Answer(double value, Basis basis) {}

  private final Model model;
  private final Cache cache;
  private final List<Cell> cells;
  private final ObservedMeans means;
  private final Map<String, Integer> attributes = new HashMap<>();

  public Prediction(Model model, Cache cache, List<Cell> cells) throws IOException {
    this.model = model;
    this.cache = cache;
    this.cells = cells;
    means = new ObservedMeans(cache);
    List<String> names = model.attributeNames();
    IntStream.range(0, names.size()).forEach(a -> attributes.put(names.get(a), a));
    // Names that are numbers are ids, which a position must not be taken for.
    if (!cache.hasIds() && names.stream().noneMatch(Numbers::isPlain)) {
      UsedColumns used = UsedColumns.namedBy(names);
      IntStream.range(0, names.size())
          .forEach(a -> attributes.put(String.valueOf(used == null ? a + 1 : used.index(a)), a));
    }
  }

  /** An answer for each cell, in their order. */
  public List<Answer> answers(int threads) throws IOException {
    Map<String, List<Integer>> cellsOfRow =
        IntStream.range(0, cells.size())
            .boxed()
            .collect(Collectors.groupingBy(t -> cells.get(t).row()));
    RowIds ids = RowIds.of(cache, cellsOfRow.keySet());
    List<Answer> answers = new ArrayList<>(cells.stream().map(this::withoutRow).toList());

    cache.forEachBlock(
        block -> {
          Encoding encoding = model.encoding(Rows.fromHost(block), threads);
          for (int i = 0; i < block.size(); i++) {
            String row = ids.nameOf(block.rowsBefore() + i + 1, block.cells().get(i));
            List<Integer> asked = cellsOfRow.getOrDefault(row, List.of());
            double rowMean = asked.isEmpty() ? Double.NaN : means.ofRow(block, i);
            // A row without a value tells no more than one that is absent.
            for (int t : Double.isNaN(rowMean) ? List.<Integer>of() : asked) {
              Integer attribute = attributes.get(cells.get(t).attribute());
              double value = attribute == null ? Double.NaN : encoding.rebuilt(i, attribute);
              answers.set(
                  t,
                  Double.isNaN(value)
                      ? new Answer(rowMean, Basis.ROW_MEAN)
                      : new Answer(value, Basis.MODEL));
            }
          }
        });
    return answers;
  }

  private Answer withoutRow(Cell cell) {
    Integer attribute = attributes.get(cell.attribute());
    double mean = attribute == null ? Double.NaN : means.ofAttribute(attribute);
    return Double.isNaN(mean)
        ? new Answer(means.overall(), Basis.OVERALL_MEAN)
        : new Answer(mean, Basis.ATTRIBUTE_MEAN);
  }
}
