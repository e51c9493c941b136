package cnsc.internal.cli.command;

import cnsc.Rows;
import cnsc.Schema;
import cnsc.internal.cli.cache.Cache;
import cnsc.internal.cli.terminal.Terminal;
import cnsc.spi.Heap;
import cnsc.spi.HeldRows;
import cnsc.spi.Pass;
import cnsc.spi.Source;
import cnsc.spi.Table;
import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A parsed file as the core passes over it, with a bar for each pass. */
record CachedSource(Cache cache, Terminal terminal) implements Source {
  /** From so many values on, the survey of a pass would take more heap than a sample does. */
  private static final int LARGE_IMAGE = 100_000;

  /** These values take 256 MB, and have far more patches than a fit draws. */
  private static final int HELD_VALUES = 32_000_000;

  /** Beside the held images, one is in the file's buffer, one in the block and one in the row. */
  private static final int IMAGES_IN_TRANSIT = 3;

  /**
   * In a heap of up to 2 GB, Java's default collector gives a large array whole regions of 1 MB.
   */
  private static final double REGION = 1 << 20;

  /** The rows that a fit learns from. */
  static Rows rowsToFit(Cache cache, Terminal terminal) {
    return Rows.fromHost(new CachedSource(cache, terminal)).withGuesses(cache.guesses());
  }

  /**
   * The rows that a fit learns from, which may be images that patches are cut from. Of large
   * images, an evenly spaced choice is held in memory.
   */
  static Rows rowsToFit(Cache cache, boolean patches, Terminal terminal) throws IOException {
    if (!patches || cache.width() < LARGE_IMAGE) {
      return rowsToFit(cache, terminal);
    }
    cache.spill();
    long step = 1 + (cache.rows() - 1) / Math.max(1, HELD_VALUES / cache.width());
    Heap.require(
        (Math.ceil((double) cache.rows() / step) + IMAGES_IN_TRANSIT)
            * REGION
            * Math.ceil(cache.bytesPerHeldRow() / REGION),
        "use fewer or smaller images");
    HeldRows held = cache.hold(index -> index % step == 0, cells -> {});
    if (step > 1) {
      terminal.tell(
          "The patches are cut from " + held.size() + " of the " + cache.rows() + " images.");
    }
    return Rows.fromHost(held);
  }

  @Override
  public HeldRows.Places places() {
    return cache.places();
  }

  @Override
  public Schema schema() {
    return cache.schema();
  }

  @Override
  public @Nullable Table inMemory(Predicate<Table> hasRoom) {
    try {
      return cache.inMemory(hasRoom);
    } catch (IOException e) {
      throw new UncheckedIOException(e.getMessage(), e);
    }
  }

  @Override
  public <S extends Serializable> S run(Pass<S> pass, int threads) {
    S sum = pass.empty();
    try (Terminal.Bar bar = terminal.bar(pass.title(), cache.rows())) {
      cache.forEachBlock(
          block -> {
            pass.add(block, sum, threads);
            bar.step(block.size());
          });
    } catch (IOException e) {
      throw new UncheckedIOException(e.getMessage(), e);
    }
    return sum;
  }
}
