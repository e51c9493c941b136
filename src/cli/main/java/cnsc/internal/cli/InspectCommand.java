package cnsc.internal.cli;

import cnsc.internal.cli.terminal.Terminal;
import cnsc.internal.cluster.Clustering;
import cnsc.internal.math.Vectors;
import cnsc.internal.model.Dictionary;
import cnsc.internal.model.FittedModel;
import cnsc.internal.model.ModelFile;
import cnsc.internal.model.Summary;
import cnsc.internal.picture.AtomPictures;
import cnsc.internal.picture.ImageShape;
import cnsc.internal.weka.AtomFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import weka.core.Attribute;

/** The command {@code inspect}. */
@Command(
    name = "inspect",
    description = "Print a model's summary, and write its atoms as a table or a picture.")
final class InspectCommand implements Callable<Integer> {
  @Parameters(paramLabel = "MODEL", description = "A model that any host saved.")
  Path modelFile = Path.of("");

  @Option(
      names = {"-o", "--output"},
      paramLabel = "FILE",
      description = "A .csv, .tsv, .arff or .png file for the atoms.")
  @Nullable Path output;

  @Option(
      names = "--image-width",
      paramLabel = "NUMBER",
      description =
          "The values in one stored line of an image, or 0 to draw bars. The default is a guess.")
  @Nullable Integer imageWidth;

  @Option(names = "--transpose", description = "Images are stored column by column.")
  boolean transpose;

  private final Terminal terminal;

  InspectCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() throws IOException {
    Destination.requireWritable(output, modelFile);
    FittedModel model = ModelFile.read(modelFile);
    terminal.print(
        Terminal.reworded(Summary.of(model))
            + Clustering.in(model).map(clusters -> "\n" + clusters.describe(model)).orElse(""));
    if (output != null) {
      write(model, output);
    }
    return 0;
  }

  private void write(FittedModel model, Path file) throws IOException {
    Dictionary dictionary = model.dictionary();
    Destination table = new Destination();
    table.file = file;
    if (table.endsIn("png")) {
      int values = dictionary.preparation().attributes();
      Optional<Integer> width =
          imageWidth == null
              ? AtomPictures.guessShape(dictionary).map(ImageShape::width)
              : Optional.of(imageWidth);
      AtomPictures.of(
              model,
              width.filter(line -> line > 0).map(line -> ImageShape.of(values, line, transpose)))
          .save(file);
    } else if (table.endsIn("arff")) {
      AtomFiles.write(dictionary, file);
    } else {
      table.write(
          dictionary.preparation().columnNames(),
          List.of(new Attribute("atom", true)),
          terminal,
          writer -> {
            for (int j = 0; j < dictionary.size(); j++) {
              writer.write(Vectors.toDoubles(dictionary.atoms()[j]), List.of("atom" + (j + 1)), 1);
            }
          });
    }
  }
}
