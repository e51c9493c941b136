package cnsc.internal.files;

import java.io.IOException;

/** Takes one item after another, and may read or write files as it does. */
public interface IoConsumer<T> {
  void accept(T item) throws IOException;
}
