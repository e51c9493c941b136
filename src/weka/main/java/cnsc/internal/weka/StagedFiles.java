package cnsc.internal.weka;

import cnsc.spi.WholeFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * Weka opens its outputs by name and writes over them, so a failure leaves half a file. It gets a
 * temporary name instead, and only a finished file takes the place of the user's.
 */
final class StagedFiles implements AutoCloseable {
  private final Map<Path, Path> targetOfStaged = new LinkedHashMap<>();

  /**
   * The file for Weka to write. It has the target's name, from whose ending Weka takes the format.
   */
  Path stage(Path target) throws IOException {
    Path folder = Files.createTempDirectory("cnsc-");
    Path staged = folder.resolve(String.valueOf(target.getFileName()));
    // A signal ends Java without closing this.
    folder.toFile().deleteOnExit();
    staged.toFile().deleteOnExit();
    targetOfStaged.put(staged, target);
    return staged;
  }

  /** Puts each file that Weka has written in its target's place. */
  void commit() throws IOException {
    for (Map.Entry<Path, Path> file : targetOfStaged.entrySet()) {
      if (Files.exists(file.getKey())) {
        WholeFile.write(file.getValue(), out -> Files.copy(file.getKey(), out));
      }
    }
  }

  /** Weka may leave a file open, and where that bars its deletion the results still stand. */
  @Override
  public void close() {
    for (Path staged : targetOfStaged.keySet()) {
      staged.toFile().delete();
      staged.toFile().getParentFile().delete();
    }
  }
}
