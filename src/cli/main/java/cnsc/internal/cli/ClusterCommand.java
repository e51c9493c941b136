package cnsc.internal.cli;

import cnsc.Assignment;
import cnsc.Clusters;
import cnsc.Cnsc;
import cnsc.Options;
import cnsc.internal.cli.cache.Cache;
import cnsc.internal.cli.read.Input;
import cnsc.internal.cli.terminal.Terminal;
import cnsc.spi.ClusterSettings;
import cnsc.spi.Setting;
import cnsc.spi.WholeFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The command {@code cluster}. */
@Command(
    name = "cluster",
    description =
        "Cluster the rows of a file of any length. Write each row's cluster, from 0, and its"
            + " memberships.")
final class ClusterCommand implements Callable<Integer> {
  static final List<Setting<?>> SETTINGS =
      Stream.<Setting<?>>concat(
              Stream.of(ClusterSettings.CLUSTERS, Setting.SAMPLE_ROWS),
              ClusterSettings.ALL.stream())
          .toList();

  @Spec CommandSpec spec = CommandSpec.create();

  @Option(
      names = "--model",
      paramLabel = "FILE",
      description = "Where to write the model, with its clusters.")
  @Nullable Path modelFile;

  @Mixin Input input = new Input();
  @Mixin Destination destination = new Destination();

  private final Terminal terminal;

  ClusterCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() throws IOException {
    int count = SettingOptions.value(spec, ClusterSettings.CLUSTERS);
    Assignment rule = SettingOptions.value(spec, ClusterSettings.ASSIGN);
    Options.Builder options = options();
    // Options that do not go together are refused before the file is read.
    options.build();
    UsedFiles.reading(input.file()).writing(modelFile, WholeFile.Kind.MODEL).writing(destination);
    try (Cache cache = input.read(SettingOptions.wanted(spec), terminal)) {
      Clusters clusters;
      try (Terminal.Bar bar = terminal.bar("Iterations", -1)) {
        clusters =
            Cnsc.cluster(
                CachedSource.rowsToFit(cache, terminal),
                count,
                rule,
                SettingOptions.suiting(cache, options),
                iteration -> bar.step(1));
      }
      if (modelFile != null) {
        clusters.model().save(modelFile);
      }
      (clusters.model().overview() + clusters).lines().forEach(terminal::tell);
      clusters
          .model()
          .warnings(SettingOptions::spell)
          .forEach(warning -> terminal.tell("Warning: " + warning));
      new Rewriting(cache, destination, terminal)
          .cluster(clusters, SettingOptions.value(spec, Setting.THREADS));
    }
    return 0;
  }

  /**
   * Returns only the options that the user typed, so that the clustering rule may choose the rest.
   */
  private Options.Builder options() {
    Map<String, String> texts = new HashMap<>();
    for (Setting<?> setting : SETTINGS) {
      if (SettingOptions.isTyped(spec, setting)) {
        texts.put(
            setting.name(), String.valueOf(spec.findOption(setting.name()).<Object>getValue()));
      }
    }
    return Options.builder().set(Setting.ofFit(texts));
  }
}
