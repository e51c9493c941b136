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
import org.apache.commons.math3.util.MathArrays;

/**
 * A source whose blocks are changed before a pass sees them.
 *
 * @param schema that of the changed blocks
 */
public record ChangedSource(Source source, Schema schema, Change change) implements Source {
  /** What becomes of a block. It travels with the pass to wherever the blocks are. */
  public interface Change extends Serializable {
    Portion of(Portion block);
  }

  /** Other values for the same rows. */
  interface View extends Serializable {
    Table of(Table rows);
  }

  /** A source without the row at one place. */
  public static Source without(Source source, long place) {
    Schema schema = source.schema();
    HeldRows.Places places = source.places();
    return new ChangedSource(
        source,
        schema,
        block -> {
          int[] others =
              IntStream.range(0, block.size()).filter(i -> block.place(i) != place).toArray();
          return others.length == block.size()
              ? block
              : copy(block, block, others, new HeldRows(schema, places));
        });
  }

  /** A source as a view shows it, in the columns of a schema. */
  static Source through(Source source, Schema schema, View view) {
    HeldRows.Places places = source.places();
    return new ChangedSource(
        source,
        schema,
        block ->
            copy(
                block,
                view.of(block),
                MathArrays.natural(block.size()),
                new HeldRows(schema, places)));
  }

  /** Adds some rows of a block to an empty one, with their values from a table. */
  private static Portion copy(Portion block, Table values, int[] rows, HeldRows copy) {
    Row row = new Row();
    for (int i : rows) {
      values.read(i, row);
      copy.add(HeldRows.hold(row, values.width(), block.place(i), block.weight(i)));
    }
    return copy;
  }

  @Override
  public HeldRows.Places places() {
    return source.places();
  }

  @Override
  public <S extends Serializable> S run(Pass<S> pass, int threads) {
    return source.run(new ChangedPass<>(pass, change), threads);
  }

  private record ChangedPass<S extends Serializable>(Pass<S> pass, Change change)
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
      Portion changed = change.of(block);
      if (changed.size() > 0) {
        pass.add(changed, sum, threads);
      }
    }

    @Override
    public void merge(S part, S sum) {
      pass.merge(part, sum);
    }
  }
}
