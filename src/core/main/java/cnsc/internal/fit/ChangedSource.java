package cnsc.internal.fit;

import cnsc.Schema;
import cnsc.spi.HeldRows;
import cnsc.spi.Pass;
import cnsc.spi.Portion;
import cnsc.spi.Row;
import cnsc.spi.Source;
import cnsc.spi.Table;
import java.io.Serializable;
import java.util.stream.IntStream;

/**
 * A source whose rows are changed or left out before a pass sees them. The change is serialisable,
 * as it travels with the pass to wherever the rows are.
 *
 * @param schema that of the changed rows
 */
public record ChangedSource(Source source, Schema schema, View view, Filter filter)
    implements Source {
  /** Other values for the same rows. */
  public interface View extends Serializable {
    Table of(Table rows);
  }

  /** Which rows stay, by their places. */
  public interface Filter extends Serializable {
    boolean keeps(long place);
  }

  /** A source without the row at one place. */
  public static Source without(Source source, long place) {
    return new ChangedSource(source, source.schema(), rows -> rows, other -> other != place);
  }

  /** A source as a view shows it, in the columns of a schema. */
  static Source through(Source source, Schema schema, View view) {
    return new ChangedSource(source, schema, view, any -> true);
  }

  @Override
  public HeldRows.Places places() {
    return source.places();
  }

  @Override
  public <S extends Serializable> S run(Pass<S> pass, int threads) {
    return source.run(new ChangedPass<>(pass, view, filter, schema, places()), threads);
  }

  private record ChangedPass<S extends Serializable>(
      Pass<S> pass, View view, Filter filter, Schema schema, HeldRows.Places places)
      implements Pass<S> {
    @Override
    public String title() {
      return pass.title();
    }

    @Override
    public S empty() {
      return pass.empty();
    }

    @Override
    public void add(Portion block, S sum, int threads) {
      Table values = view.of(block);
      int[] kept =
          IntStream.range(0, block.size()).filter(i -> filter.keeps(block.place(i))).toArray();
      if (values.equals(block) && kept.length == block.size()) {
        pass.add(block, sum, threads);
      } else if (kept.length > 0) {
        HeldRows changed = new HeldRows(schema, places);
        Row row = new Row();
        for (int i : kept) {
          values.read(i, row);
          changed.add(HeldRows.hold(row, values.width(), block.place(i), block.weight(i)));
        }
        pass.add(changed, sum, threads);
      }
    }

    @Override
    public void merge(S part, S sum) {
      pass.merge(part, sum);
    }
  }
}
