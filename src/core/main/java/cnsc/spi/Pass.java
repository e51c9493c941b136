package cnsc.spi;

import java.io.Serializable;

/**
 * One sweep over a source, which may run in parts on several machines.
 *
 * @param <S> a sum whose size does not depend on the number of rows
 */
public interface Pass<S extends Serializable> extends Serializable {
  /** What it does, in a word or two, for a progress display. */
  String title();

  S empty();

  /** Works on so many threads, where 0 means all cores. */
  void add(Portion block, S sum, int threads);

  void merge(S part, S sum);
}
