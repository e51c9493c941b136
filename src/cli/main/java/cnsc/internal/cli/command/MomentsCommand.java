package cnsc.internal.cli.command;

import cnsc.internal.cli.read.Updates;
import cnsc.internal.cli.terminal.Terminal;
import cnsc.internal.cli.write.UsedFiles;
import cnsc.sketch.CompressedCounter;
import cnsc.spi.Heap;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The command {@code moments}. */
@Command(
    name = "moments",
    description =
        "Estimate a moment and the entropy of counts from lines of key,change or bare keys, in"
            + " fixed memory.")
final class MomentsCommand extends Subcommand {
  /**
   * A key's changes are added up before they are projected, in a map of at most this many
   * characters: about 8 MB.
   */
  private static final int MOST_WAITING = 4_000_000;

  /** What an entry of that map takes beside its key. */
  private static final int CHARACTERS_PER_ENTRY = 40;

  /** The estimate copies the counters up to three times, when the whole stream has been read. */
  private static final double BYTES_PER_ESTIMATED_COUNTER = 3 * Double.BYTES;

  @Parameters(
      arity = "0..1",
      paramLabel = "FILE",
      description = "CSV or TSV, which may be gzipped. The default is standard input.")
  Path file = Path.of("-");

  @Option(
      names = "--separator",
      paramLabel = "CHARACTER",
      description =
          "What ends a key, such as ';', tab or space. Default: what the first lines show.")
  String separator = "";

  @Option(
      names = "--alpha",
      description =
          "The moment's order: above 0 and at most 2, but not 1. Near 1 the entropy is Shannon's."
              + " Default: ${DEFAULT-VALUE}.")
  double alpha = 0.999;

  @Option(
      names = "--counters",
      description =
          "The number of counters. Four times as many halve the error. Default: ${DEFAULT-VALUE}.")
  int counters = 1000;

  @Option(names = "--seed", description = "Default: ${DEFAULT-VALUE}.")
  long seed = 1;

  private final Map<String, Double> waiting = new LinkedHashMap<>();
  private long waitingCharacters;

  MomentsCommand(Terminal terminal) {
    super(terminal, List.of());
  }

  @Override
  void run() throws IOException {
    UsedFiles.reading(file);
    CompressedCounter counter = new CompressedCounter(alpha, counters, seed);
    Heap.require(BYTES_PER_ESTIMATED_COUNTER * counters, "lower --counters");
    Updates.read(
        file,
        separator,
        terminal,
        (key, change) -> {
          waitingCharacters += waiting.containsKey(key) ? 0 : key.length() + CHARACTERS_PER_ENTRY;
          waiting.merge(key, change, Double::sum);
          if (waitingCharacters > MOST_WAITING) {
            flush(counter);
          }
        });
    flush(counter);
    double nats = counter.entropy();
    terminal.print(
        "total,moment,entropy_nats,entropy_bits\n%s,%s,%s,%s\n"
            .formatted(counter.total(), counter.moment(), nats, nats / Math.log(2)));
  }

  private void flush(CompressedCounter counter) {
    waiting.forEach(counter::add);
    waiting.clear();
    waitingCharacters = 0;
  }
}
