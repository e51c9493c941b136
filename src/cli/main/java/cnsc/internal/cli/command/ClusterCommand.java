package cnsc.internal.cli.command;

import static java.util.function.Predicate.not;

import cnsc.Assignment;
import cnsc.Clusters;
import cnsc.Cnsc;
import cnsc.Drift;
import cnsc.Model;
import cnsc.Options;
import cnsc.Rows;
import cnsc.internal.cli.cache.Cache;
import cnsc.internal.cli.cache.Wanted;
import cnsc.internal.cli.read.Input;
import cnsc.internal.cli.terminal.Terminal;
import cnsc.internal.cli.write.Destination;
import cnsc.internal.cli.write.Rewriting;
import cnsc.internal.cli.write.UsedFiles;
import cnsc.spi.ClusterSettings;
import cnsc.spi.Refusal;
import cnsc.spi.Setting;
import cnsc.spi.WholeFile;
import java.io.IOException;
import java.nio.file.Files;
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
            + " memberships. With --model and without --clusters, assign the rows to saved"
            + " clusters.")
final class ClusterCommand extends Subcommand {
  private static final List<Setting<?>> SETTINGS =
      Stream.<Setting<?>>concat(
              Stream.of(ClusterSettings.CLUSTERS, Setting.SAMPLE_ROWS, NOMINAL, Setting.ABSENT),
              ClusterSettings.ALL.stream())
          .toList();

  private static final List<Setting<?>> OF_ASSIGNING = List.of(Setting.ABSENT, Setting.THREADS);

  @Option(
      names = "--model",
      paramLabel = "FILE",
      description = "With --clusters, where to save the clusters. Without it, the saved clusters.")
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
    if (modelFile == null || isGiven(ClusterSettings.CLUSTERS)) {
      learn();
    } else {
      assign(modelFile);
    }
  }

  private void learn() throws IOException {
    int count = value(ClusterSettings.CLUSTERS);
    Assignment rule = value(ClusterSettings.ASSIGN);
    Options.Builder options = options();
    UsedFiles.reading(input.file).writing(modelFile, WholeFile.Kind.MODEL).writing(destination);
    if (!overwrite) {
      UsedFiles.requireNoModel(modelFile, "leave out --clusters to assign rows to its clusters");
    }
    try (Cache cache = readToFit(input, options)) {
      cache.keepCodes();
      Rows rows = CachedSource.rowsToFit(cache, terminal);
      Options completed = completed(options, cache);
      Clusters clusters =
          withProgress(
              "Iterations", progress -> Cnsc.cluster(rows, count, rule, completed, progress));
      if (modelFile != null) {
        clusters.model().save(modelFile);
      }
      report(clusters.model().overview() + clusters, clusters.model());
      write(cache, clusters);
    }
  }

  private void assign(Path saved) throws IOException {
    if (!Files.exists(saved)
        || overwrite
        || SETTINGS.stream().filter(this::isGiven).anyMatch(not(OF_ASSIGNING::contains))) {
      throw new IllegalArgumentException(
          "To learn and save clusters, give their number with --clusters. To assign rows, give a"
              + " --model that exists, and no option of learning.");
    }
    UsedFiles.reading(input.file, saved).writing(destination);
    Model model = Model.load(saved).with(given());
    if (model.clusters().isEmpty()) {
      throw Refusal.format(
          "The model '%s' has no clusters: give one that cluster saved, or use encode.", saved);
    }
    try (Cache cache = input.read(Wanted.by(model), terminal)) {
      write(cache, model.clusters().orElseThrow());
      cache.check(Drift.of(model), terminal::tell);
    }
  }

  private void write(Cache cache, Clusters clusters) throws IOException {
    new Rewriting(cache, destination.table(input, terminal))
        .cluster(clusters, value(Setting.THREADS));
  }
}
