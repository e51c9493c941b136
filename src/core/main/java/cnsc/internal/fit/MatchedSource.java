package cnsc.internal.fit;

import cnsc.Schema;
import cnsc.spi.HeldRows;
import cnsc.spi.Matching;
import cnsc.spi.Pass;
import cnsc.spi.Portion;
import cnsc.spi.Row;
import cnsc.spi.Source;
import cnsc.spi.Table;
import java.io.Serializable;

/** A source whose rows are turned into other columns. */
record MatchedSource(Source source, Matching matching) implements Source {
  @Override
  public Schema schema() {
    return matching.schema();
  }

  @Override
  public HeldRows.Places places() {
    return source.places();
  }

  @Override
  public <S extends Serializable> S run(Pass<S> pass, int threads) {
    return source.run(new MatchedPass<>(pass, matching, places()), threads);
  }

  private record MatchedPass<S extends Serializable>(
      Pass<S> pass, Matching matching, HeldRows.Places places) implements Pass<S> {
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
      HeldRows matched = new HeldRows(matching.schema(), places);
      Table columns = matching.table(block);
      Row row = new Row();
      for (int i = 0; i < block.size(); i++) {
        columns.read(i, row);
        matched.add(HeldRows.hold(row, columns.width(), block.place(i), block.weight(i)));
      }
      pass.add(matched, sum, threads);
    }

    @Override
    public void merge(S part, S sum) {
      pass.merge(part, sum);
    }
  }
}
