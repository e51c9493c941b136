package cnsc.internal.cli;

import cnsc.Model;
import cnsc.internal.cli.terminal.Terminal;
import cnsc.internal.picture.AtomPictures;
import cnsc.internal.picture.ImageShape;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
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
    Model model = Model.load(modelFile);
    terminal.print(
        model.summary(SettingOptions::spell)
            + model.clusters().map(clusters -> "\n" + clusters).orElse(""));
    if (output != null) {
      write(model, output);
    }
    return 0;
  }

  private void write(Model model, Path file) throws IOException {
    Destination table = new Destination();
    table.file = file;
    if (table.endsIn("png")) {
      int values = model.attributes();
      Optional<Integer> width =
          imageWidth == null
              ? AtomPictures.guessShape(model).map(ImageShape::width)
              : Optional.of(imageWidth);
      Optional<ImageShape> shape =
          width.filter(line -> line > 0).map(line -> ImageShape.of(values, line, transpose));
      int drawn = shape.isPresent() ? model.size() : AtomPictures.MANY;
      AtomPictures.of(model, shape).first(drawn).save(file);
      if (drawn < model.size()) {
        terminal.tell("The picture has the first " + drawn + " atoms; a .csv file holds them all.");
      }
    } else {
      // Weka's -initial-atoms takes numeric attributes alone, so ARFF gets no column of names.
      int labels = table.endsIn("arff") ? 0 : 1;
      List<String> names = model.atomNames();
      table.write(
          model.columnNames(),
          Collections.nCopies(labels, new Attribute("atom", true)),
          terminal,
          writer -> {
            for (int j = 0; j < model.size(); j++) {
              writer.write(model.atom(j), Collections.nCopies(labels, names.get(j)), 1);
            }
          });
    }
  }
}
