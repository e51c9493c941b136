package cnsc.spi;

import cnsc.Schema;
import java.io.Serializable;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Rows that need not fit in memory: a file, or a cluster's partitions. */
public interface Source {
  /** The attributes that the rows' columns stand for. */
  Schema schema();

  default int width() {
    return schema().width();
  }

  /** The columns' names, or an empty list if they have none. */
  default List<String> names() {
    return schema().columnNames();
  }

  /** How messages refer to a row, given its {@link Portion#place}. */
  default HeldRows.Places places() {
    return place -> "row " + place;
  }

  /**
   * All rows as one table, which spares a job its sample and its passes. It is null unless they are
   * in memory already, and the job has room beside them.
   */
  default @Nullable Table inMemory(Predicate<Table> hasRoom) {
    return null;
  }

  /**
   * Adds up all blocks of rows. For one source, the order of adding and merging is always the same.
   * A source on this machine hands the number of threads to the pass.
   */
  <S extends Serializable> S run(Pass<S> pass, int threads);
}
