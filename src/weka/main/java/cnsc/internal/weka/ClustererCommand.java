package cnsc.internal.weka;

import cnsc.internal.support.WholeFile;
import java.nio.file.Path;
import java.util.List;
import weka.clusterers.ClusterEvaluation;
import weka.clusterers.Clusterer;
import weka.core.Utils;

/** Weka's command line for clusterers, but a malformed row is an error and failure has a status. */
public final class ClustererCommand {
  private ClustererCommand() {}

  public static void run(Clusterer clusterer, String[] arguments) {
    try {
      List<Path> inputs =
          FilterCommand.paths(
              Utils.getOption("t", arguments.clone()), Utils.getOption("T", arguments.clone()));
      for (Path output : FilterCommand.paths(Utils.getOption("d", arguments.clone()))) {
        WholeFile.requireWritable(output, inputs.toArray(Path[]::new));
      }
      for (Path input : inputs) {
        DataFiles.read(input);
      }
      System.out.println(ClusterEvaluation.evaluateClusterer(clusterer, arguments));
    } catch (Exception e) {
      // Weka appends its help to every error in the options.
      String message = String.valueOf(e.getMessage()).strip().replace("Weka exception: ", "");
      if (message.startsWith("Help requested")) {
        System.out.println(message);
      } else {
        FilterCommand.fail(clusterer.getClass(), message.lines().findFirst().orElse(e.toString()));
      }
    }
  }
}
