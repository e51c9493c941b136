package cnsc.internal.cli;

import cnsc.internal.cli.read.Cache;
import cnsc.internal.cli.terminal.Terminal;
import cnsc.internal.data.Pass;
import cnsc.internal.data.Source;
import cnsc.internal.math.Workers;
import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.util.List;

/** A parsed file as the core passes over it, with a bar for each pass. */
record CachedSource(Cache cache, int threads, Terminal terminal) implements Source {
  @Override
  public int width() {
    return cache.width();
  }

  @Override
  public List<String> names() {
    return cache.names();
  }

  @Override
  public <S extends Serializable> S run(Pass<S> pass) {
    S sum = pass.empty();
    try (Workers workers = new Workers(threads);
        Terminal.Bar bar = terminal.bar(pass.title(), cache.rows())) {
      cache.forEachBlock(
          (block, cells) -> {
            pass.add(block, sum, workers);
            bar.step(block.size());
          });
    } catch (IOException e) {
      throw new UncheckedIOException(e.getMessage(), e);
    }
    return sum;
  }
}
