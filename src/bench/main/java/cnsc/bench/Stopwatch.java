package cnsc.bench;

import java.lang.management.ManagementFactory;
import java.lang.management.MemoryType;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;
import org.apache.commons.math3.stat.descriptive.DescriptiveStatistics;

/** Measures jobs. */
final class Stopwatch {
  private static final double MEGABYTE = 1 << 20;

  private Stopwatch() {}

  static double seconds(Callable<?> job) throws Exception {
    long start = System.nanoTime();
    job.call();
    return (System.nanoTime() - start) / 1e9;
  }

  /** The median of some runs, after one that is not counted. */
  static double median(int runs, Callable<?> job) throws Exception {
    job.call();
    DescriptiveStatistics seconds = new DescriptiveStatistics();
    for (int run = 0; run < runs; run++) {
      seconds.addValue(seconds(job));
    }
    return seconds.getPercentile(50);
  }

  /** The most live heap that a job adds, its result included, seen by collecting all the while. */
  static double peakMegabytes(Callable<?> job) throws Exception {
    long before = liveBytes();
    FutureTask<?> running = new FutureTask<>(job);
    new Thread(running).start();
    long peak = before;
    while (!running.isDone()) {
      Thread.sleep(25);
      peak = Math.max(peak, liveBytes());
    }
    running.get();
    return (peak - before) / MEGABYTE;
  }

  private static long liveBytes() {
    System.gc();
    return ManagementFactory.getMemoryPoolMXBeans().stream()
        .filter(pool -> pool.getType() == MemoryType.HEAP && pool.getCollectionUsage() != null)
        .mapToLong(pool -> pool.getCollectionUsage().getUsed())
        .sum();
  }
}
