package cnsc.spi;

import java.io.Serializable;
import java.util.List;

/**
 * Rows that need not fit in memory: a file, or a cluster's partitions. They are only ever passed
 * over.
 */
public interface Source {
  int width();

  /** The attributes' names, or an empty list if they have none. */
  List<String> names();

  /** How messages refer to a row, given its {@link Portion#place}. */
  default HeldRows.Places places() {
    return place -> "row " + place;
  }

  /**
   * Adds up all blocks of rows. For one source, the order of adding and merging is always the same.
   * A source on this machine hands the number of threads to the pass.
   */
  <S extends Serializable> S run(Pass<S> pass, int threads);
}
