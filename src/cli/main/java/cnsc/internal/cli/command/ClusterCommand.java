package cnsc.internal.cli.command;

import cnsc.Assignment;
import cnsc.Clusters;
import cnsc.Cnsc;
import cnsc.Options;
import cnsc.Rows;
import cnsc.internal.cli.cache.Cache;
import cnsc.internal.cli.read.Input;
import cnsc.internal.cli.terminal.Terminal;
import cnsc.internal.cli.write.Destination;
import cnsc.internal.cli.write.Rewriting;
import cnsc.internal.cli.write.UsedFiles;
import cnsc.spi.ClusterSettings;
import cnsc.spi.Setting;
import cnsc.spi.WholeFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The command {@code cluster}. */
@Command(
    name = "cluster",
    description =
        "Cluster the rows of a file of any length. Write each row's cluster, from 0, and its"
            + " memberships.")
final class ClusterCommand extends Subcommand {
  private static final List<Setting<?>> SETTINGS =
      Stream.<Setting<?>>concat(
              Stream.of(ClusterSettings.CLUSTERS, Setting.SAMPLE_ROWS, NOMINAL),
              ClusterSettings.ALL.stream())
          .toList();

  @Option(
      names = "--model",
      paramLabel = "FILE",
      description = "Where to write the model, with its clusters.")
  @Nullable Path modelFile;

  @Option(names = "--overwrite", description = "Let the new model replace an existing --model.")
  boolean overwrite;

  @Mixin Input input = new Input();
  @Mixin Destination destination = new Destination();

  ClusterCommand(Terminal terminal) {
    super(terminal, SETTINGS);
  }

  @Override
  void run() throws IOException {
    int count = value(ClusterSettings.CLUSTERS);
    Assignment rule = value(ClusterSettings.ASSIGN);
    Options.Builder options = options();
    UsedFiles.reading(input.file).writing(modelFile, WholeFile.Kind.MODEL).writing(destination);
    if (!overwrite) {
      UsedFiles.requireNoModel(modelFile, "give another --model to keep it");
    }
    try (Cache cache = readToFit(input, options)) {
      Rows rows = CachedSource.rowsToFit(cache, terminal);
      Options completed = completed(options, cache);
      Clusters clusters =
          withProgress(
              "Iterations", progress -> Cnsc.cluster(rows, count, rule, completed, progress));
      if (modelFile != null) {
        clusters.model().save(modelFile);
      }
      report(clusters.model().overview() + clusters, clusters.model());
      new Rewriting(cache, destination.table(input, terminal))
          .cluster(clusters, value(Setting.THREADS));
    }
  }
}
