package cnsc.internal.cli.command;

import cnsc.internal.cli.cache.Cache;
import java.io.IOException;
import java.util.HashSet;
import java.util.Set;
import picocli.CommandLine.Option;

/** The options that say how a command reads the class that it learns. */
final class ClassColumn {
  @Option(
      names = "--class-as",
      description =
          "What the class to learn is: label, number or auto, which takes numbers as whichever"
              + " predicts held-out rows better. Default: auto.")
  LabelledRows.Kind kind = LabelledRows.Kind.AUTO;

  @Option(
      names = "--label",
      paramLabel = "TEXT",
      description =
          "A text such as NA that is a label of the class to learn, and no missing value.")
  Set<String> sureLabels = new HashSet<>();

  /** Reads all rows with their class, unless a fit of so many atoms would then have no room. */
  LabelledRows read(Cache cache, String name, int atoms, int threads) throws IOException {
    LabelledRows.requireRoom(cache, name, kind, atoms, threads);
    return LabelledRows.read(cache, name, sureLabels);
  }
}
