package cnsc.internal.cli;

import cnsc.Rows;
import cnsc.internal.cli.read.Cache;
import cnsc.internal.cli.terminal.Terminal;
import cnsc.internal.host.HeldRows;
import cnsc.internal.host.Pass;
import cnsc.internal.host.Source;
import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.util.List;

/** A parsed file as the core passes over it, with a bar for each pass. */
record CachedSource(Cache cache, Terminal terminal) implements Source {
  /** The rows that a fit learns from. It says so if that leaves out a last row of totals. */
  static Rows rowsToFit(Cache cache, Terminal terminal) {
    if (cache.contents().endsInTotals()) {
      terminal.tell("The last row holds the totals of the others, so the fit leaves it out.");
    }
    return Rows.fromHost(new CachedSource(cache, terminal));
  }

  @Override
  public HeldRows.Places places() {
    String word = cache.contents().placeWord();
    return place -> word + " " + place;
  }

  @Override
  public int width() {
    return cache.width();
  }

  @Override
  public List<String> names() {
    return cache.names();
  }

  @Override
  public <S extends Serializable> S run(Pass<S> pass, int threads) {
    S sum = pass.empty();
    try (Terminal.Bar bar = terminal.bar(pass.title(), cache.rows())) {
      cache.forEachBlockButTotals(
          (block, cells) -> {
            pass.add(block, sum, threads);
            bar.step(block.size());
          });
    } catch (IOException e) {
      throw new UncheckedIOException(e.getMessage(), e);
    }
    return sum;
  }
}
