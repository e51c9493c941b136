package cnsc;

import cnsc.spi.HeldRows;
import cnsc.spi.Pass;
import cnsc.spi.Portion;
import cnsc.spi.Row;
import cnsc.spi.Source;
import java.io.Serializable;
import java.util.stream.IntStream;

/** A source without the row at one place. */
record SourceWithout(Source source, long place) implements Source {
  @Override
  public Schema schema() {
    return source.schema();
  }

  @Override
  public HeldRows.Places places() {
    return source.places();
  }

  @Override
  public <S extends Serializable> S run(Pass<S> pass, int threads) {
    return source.run(new Skipping<>(pass, place, schema(), places()), threads);
  }

  private record Skipping<S extends Serializable>(
      Pass<S> pass, long place, Schema schema, HeldRows.Places places) implements Pass<S> {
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
      if (IntStream.range(0, block.size()).noneMatch(i -> block.place(i) == place)) {
        pass.add(block, sum, threads);
      } else if (block.size() > 1) {
        pass.add(others(block), sum, threads);
      }
    }

    private Portion others(Portion block) {
      HeldRows others = new HeldRows(schema, places);
      Row row = new Row();
      for (int i = 0; i < block.size(); i++) {
        if (block.place(i) != place) {
          block.read(i, row);
          others.add(HeldRows.hold(row, block.width(), block.place(i), block.weight(i)));
        }
      }
      return others;
    }

    @Override
    public void merge(S part, S sum) {
      pass.merge(part, sum);
    }
  }
}
