package cnsc.internal.cli;

import cnsc.internal.cli.read.Cache;
import cnsc.internal.cli.terminal.Terminal;
import cnsc.internal.host.Pass;
import cnsc.internal.host.Source;
import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.util.List;

/** A parsed file as the core passes over it, with a bar for each pass. */
record CachedSource(Cache cache, Terminal terminal) implements Source {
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
      cache.forEachBlock(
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
