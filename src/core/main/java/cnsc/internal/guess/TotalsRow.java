package cnsc.internal.guess;

import cnsc.spi.Pass;
import cnsc.spi.Portion;
import cnsc.spi.Row;
import cnsc.spi.Source;
import cnsc.spi.Table;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;

/**
 * Guesses which row, if any, holds the totals of the others: the only one that is their sum in at
 * least half of the numeric columns. The other columns may hold a mean, a rate or a typing error.
 * Rows of weight 0 are ignored.
 */
public final class TotalsRow {
  /** Of two values, a third is their sum too often by design, as in exact mixtures. */
  private static final int FEWEST_SUMMED = 3;

  /**
   * Sheets round cells and totals apart, so a sum may be off by this share for each usual value
   * that it amounts to. A row that hardly stands out may match by chance, and so must match well.
   */
  private static final double SLACK_PER_VALUE = 0.005;

  /** Rounding 20 values to one digit moves their sum by less than this share, at 3 deviations. */
  private static final double MOST_SLACK = 0.1;

  /** Of a wide table so many evenly spaced columns are polled, as totals show in any of them. */
  private static final int POLLED_COLUMNS = 128;

  /**
   * A row of totals.
   *
   * @param place its index in a table, or its place in a source
   * @param evidence the verdict in words
   */
  public record Found(long place, String evidence) implements Serializable {}

  /** Sums over the values of one column, without its gaps and zeros. */
  public static final class Sums implements Serializable {
    private static final long serialVersionUID = 1;

    private double sum;
    private double squares;
    private long count;

    public void add(double value) {
      if (value != 0 && !Double.isNaN(value)) {
        sum += value;
        squares += value * value;
        count++;
      }
    }

    /** Whether the column has enough values for a total to show. */
    public boolean votes() {
      return count > FEWEST_SUMMED;
    }

    /** Whether one of the column's values is the sum of the others. */
    public boolean isTotal(double value) {
      double others = Math.abs(sum - value);
      double usual = Math.sqrt((squares - value * value) / (count - 1));
      double slack = Math.min(MOST_SLACK, SLACK_PER_VALUE * others / usual);
      return votes() && value != 0 && Math.abs(sum - 2 * value) <= slack * others;
    }

    /** A total t of at least (1 − slack)·|sum − t| has its square among the squares. */
    private boolean mayHoldTotal() {
      return votes() && (2 - MOST_SLACK) * Math.sqrt(squares) >= (1 - MOST_SLACK) * Math.abs(sum);
    }

    private void merge(Sums other) {
      sum += other.sum;
      squares += other.squares;
      count += other.count;
    }
  }

  private TotalsRow() {}

  /** Whether so many of the voting columns make a row of totals. One alone may be a stray cell. */
  public static boolean suffice(long agreeing, long voting) {
    return agreeing > 1 && 2 * agreeing >= voting;
  }

  public static Optional<Found> in(Table table) {
    Summing summing = Summing.of(table.width(), table::isIndicator);
    Sums[] sums = summing.empty();
    summing.add(table, sums);
    Searching searching = new Searching(summing.columns(), sums);
    return only(searching.isWorthwhile() ? searching.find(table, index -> index) : List.of());
  }

  /** Takes one pass, and a second only if the columns' sums leave room for totals. */
  public static Optional<Found> in(Source source, int threads) {
    Summing summing = Summing.of(source.width(), source.schema()::isIndicator);
    Searching searching = new Searching(summing.columns(), source.run(summing, threads));
    return only(searching.isWorthwhile() ? source.run(searching, threads) : List.of());
  }

  /** Two equal rows that dwarf the others are each the sum of the rest, and neither is totals. */
  private static Optional<Found> only(List<Found> found) {
    return found.size() == 1 ? Optional.of(found.get(0)) : Optional.empty();
  }

  private record Summing(int[] columns) implements Pass<Sums[]> {
    static Summing of(int width, IntPredicate isIndicator) {
      int[] numeric = IntStream.range(0, width).filter(isIndicator.negate()).toArray();
      int count = Math.min(POLLED_COLUMNS, numeric.length);
      return new Summing(
          IntStream.range(0, count)
              .map(p -> numeric[(int) ((long) p * numeric.length / count)])
              .toArray());
    }

    @Override
    public String title() {
      return "Summing";
    }

    @Override
    public Sums[] empty() {
      return IntStream.of(columns).mapToObj(column -> new Sums()).toArray(Sums[]::new);
    }

    @Override
    public void add(Portion block, Sums[] sums, int threads) {
      add(block, sums);
    }

    void add(Table rows, Sums[] sums) {
      Sums[] byColumn = new Sums[rows.width()];
      IntStream.range(0, columns.length).forEach(p -> byColumn[columns[p]] = sums[p]);
      Row row = new Row();
      for (int i = 0; i < rows.size(); i++) {
        if (rows.weight(i) > 0) {
          rows.read(i, row);
          add(row, byColumn);
        }
      }
    }

    private void add(Row row, Sums[] byColumn) {
      int[] listed = row.isDense() ? columns : row.columns();
      for (int t = 0, count = row.isDense() ? columns.length : row.count(); t < count; t++) {
        if (byColumn[listed[t]] != null) {
          byColumn[listed[t]].add(row.value(row.isDense() ? listed[t] : t));
        }
      }
    }

    @Override
    public void merge(Sums[] part, Sums[] sums) {
      IntStream.range(0, sums.length).forEach(p -> sums[p].merge(part[p]));
    }
  }

  private record Searching(int[] columns, Sums[] sums) implements Pass<ArrayList<Found>> {
    boolean isWorthwhile() {
      return suffice(Arrays.stream(sums).filter(Sums::mayHoldTotal).count(), voting());
    }

    private long voting() {
      return Arrays.stream(sums).filter(Sums::votes).count();
    }

    List<Found> find(Table rows, IntToLongFunction places) {
      List<Found> found = new ArrayList<>();
      long voting = voting();
      Row row = new Row();
      double[] values = new double[columns.length];
      for (int i = 0; i < rows.size(); i++) {
        rows.read(i, row);
        Arrays.setAll(values, p -> row.valueIn(columns[p]));
        int agreeing = 0;
        for (int p = 0; p < values.length; p++) {
          agreeing += values[p] != 0 && sums[p].isTotal(values[p]) ? 1 : 0;
        }
        if (rows.weight(i) > 0 && suffice(agreeing, voting)) {
          String evidence =
              "%s is not learned from, because it is the sum of the others in %s of %s attributes checked"
                  .formatted(rows.describeRow(i), agreeing, voting);
          found.add(new Found(places.applyAsLong(i), evidence));
        }
      }
      return found;
    }

    @Override
    public String title() {
      return "Seeking totals";
    }

    @Override
    public ArrayList<Found> empty() {
      return new ArrayList<>();
    }

    @Override
    public void add(Portion block, ArrayList<Found> found, int threads) {
      found.addAll(find(block, block::place));
    }

    @Override
    public void merge(ArrayList<Found> part, ArrayList<Found> found) {
      found.addAll(part);
    }
  }
}
