package cnsc.internal.cli.command;

import cnsc.Classifier;
import cnsc.Encoding;
import cnsc.Model;
import cnsc.Rows;
import cnsc.Units;
import cnsc.internal.cli.cache.Cache;
import cnsc.internal.cli.cache.Wanted;
import cnsc.internal.cli.input.Reading;
import cnsc.internal.cli.read.FileParser;
import cnsc.internal.cli.terminal.Terminal;
import cnsc.internal.cli.write.AtomTables;
import cnsc.internal.cli.write.Destination;
import cnsc.internal.cli.write.SummaryJson;
import cnsc.internal.cli.write.UsedFiles;
import cnsc.internal.page.ModelPage;
import cnsc.internal.page.RowSample;
import cnsc.internal.picture.AtomPictures;
import cnsc.internal.picture.ImageShape;
import cnsc.internal.picture.Picture;
import cnsc.internal.picture.Profiles;
import cnsc.internal.picture.SharesChart;
import cnsc.spi.Setting;
import cnsc.spi.TableView;
import cnsc.spi.WholeFile;
import java.awt.Dimension;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import java.util.function.LongPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The command {@code inspect}. */
@Command(
    name = "inspect",
    description =
        "Print a model's summary, and write it as a table, a picture, JSON or a web page.")
final class InspectCommand extends Subcommand {
  /** The attributes that JSON lists for each atom, unless --top says otherwise. */
  private static final int USUAL_TOP = 10;

  @Parameters(paramLabel = "MODEL", description = "A model or classifier that any host saved.")
  Path modelFile = Path.of("");

  @Option(
      names = {"-o", "--output"},
      paramLabel = "FILE",
      description =
          "A .csv, .tsv, .arff, .png or .svg file for the atoms, .json for the summary as data, or"
              + " .html for a page.")
  @Nullable Path output;

  @Option(
      names = "--top",
      paramLabel = "NUMBER",
      description =
          "Write a table of so many attributes for each atom: those that set it apart most.")
  @Nullable Integer top;

  @Option(
      names = "--profiles",
      description =
          "Draw each atom over all attributes in their order, as for spectra or kinds of mutation.")
  boolean profiles;

  @Option(
      names = "--data",
      paramLabel = "FILE",
      description =
          "Draw the shares of the atoms in each row of this file, and on a page a map of the rows.")
  @Nullable Path data;

  @Option(
      names = "--image-width",
      paramLabel = "NUMBER",
      description =
          "The values in one stored line of an image, or 0 to draw bars. The default is a guess.")
  @Nullable Integer imageWidth;

  @Mixin Reading reading = new Reading();

  InspectCommand(Terminal terminal) {
    super(terminal, Setting.OF_OUTPUT);
  }

  @Override
  void run() throws IOException {
    if (Files.isRegularFile(modelFile)
        && WholeFile.Kind.of(modelFile) == WholeFile.Kind.CLASSIFIER) {
      printClassifier();
      return;
    }
    Destination table = new Destination();
    table.file = output;
    boolean page = outputEndsIn("html?");
    boolean json = outputEndsIn("json");
    boolean draws = outputEndsIn("png|svg");
    if (top != null && top < 1) {
      throw new IllegalArgumentException("The option --top must be at least 1, not " + top + ".");
    }
    if ((draws || page) ? top != null : profiles || data != null) {
      throw new IllegalArgumentException(
          "--profiles and --data draw a picture or a page, and --top writes a table or JSON: give"
              + " an --output that suits.");
    }
    if (draws || page || json) {
      UsedFiles.reading(modelFile, data)
          .writing(output, draws ? WholeFile.Kind.PICTURE : WholeFile.Kind.TABLE);
    } else {
      UsedFiles.reading(modelFile).writing(table);
    }
    Model model = Model.load(modelFile).with(given());
    if (model.patches().isPresent()
        && (profiles || (data != null && !page) || imageWidth != null)) {
      throw new IllegalArgumentException(
          "A model of patches is drawn as a mosaic: leave out --profiles, --data and"
              + " --image-width.");
    }
    if (top == null || output != null) {
      terminal.print(
          model.summary(Subcommand::spell)
              + model.clusters().map(clusters -> "\n" + clusters).orElse(""));
    }
    if (output != null && json) {
      int most = Objects.requireNonNullElse(top, USUAL_TOP);
      SummaryJson.write(model, model.warnings(Subcommand::spell), most, output);
    } else if (output != null && page) {
      ModelPage.save(model, shape(model), data == null ? null : sample(model, data), output);
    } else if (top != null) {
      AtomTables.writeTop(model, top, table.table(reading, terminal));
    } else if (output != null && draws) {
      draw(model, output);
    } else if (output != null) {
      AtomTables.write(model, table.table(reading, terminal));
    }
  }

  private void printClassifier() throws IOException {
    Classifier classifier = Classifier.load(modelFile);
    if (output != null
        || top != null
        || profiles
        || data != null
        || imageWidth != null
        || !given().isEmpty()) {
      throw new IllegalArgumentException(
          "The file '"
              + modelFile
              + "' holds a classifier, of which only the summary can be printed: leave out the"
              + " options.");
    }
    terminal.print(classifier.toString());
  }

  private void draw(Model model, Path file) throws IOException {
    if (data != null) {
      drawShares(model.with(Units.SHARES), data, file);
      return;
    }
    Optional<ImageShape> shape = shape(model);
    int drawn = shape.isPresent() ? AtomPictures.MOST_TILES : AtomPictures.MANY;
    if (profiles) {
      Profiles.of(model, drawn).save(new Dimension(), file);
    } else {
      AtomPictures.of(model, shape).first(drawn).save(file);
    }
    if (drawn < model.size()) {
      terminal.tell("The picture has the first " + drawn + " atoms; a .csv file holds them all.");
    }
  }

  private void drawShares(Model model, Path rows, Path file) throws IOException {
    try (Cache cache = new FileParser(rows, reading, terminal).read(Wanted.by(model))) {
      SharesChart chart = new SharesChart(model, cache.rows());
      boolean labelled =
          !cache.passed().isEmpty() && !cache.passed().get(0).attribute().isNumeric();
      CodeReceiver bars =
          (index, label, code) -> chart.add(labelled ? label : String.valueOf(index + 1), code);
      encode(model, cache, chart::wants, labelled ? 0 : -1, bars);
      Picture.of(chart.chart()).save(SharesChart.SIZE, file);
    }
  }

  private boolean outputEndsIn(String endings) {
    return String.valueOf(output).matches("(?is).*\\.(" + endings + ")");
  }

  private Optional<ImageShape> shape(Model model) {
    Optional<Integer> width =
        imageWidth == null
            ? AtomPictures.guessShape(model).map(ImageShape::width)
            : Optional.of(imageWidth);
    return width
        .filter(line -> line > 0 && !profiles)
        .map(line -> ImageShape.of(model.attributes(), line, reading.transpose));
  }

  /** A row's label is its last column of text, where tables keep their class. */
  private RowSample sample(Model model, Path rows) throws IOException {
    try (Cache cache = new FileParser(rows, reading, terminal).read(Wanted.by(model))) {
      RowSample sample = new RowSample(model, cache.rows());
      int label =
          IntStream.range(0, cache.passed().size())
              .filter(c -> !cache.passed().get(c).attribute().isNumeric())
              .max()
              .orElse(-1);
      encode(sample.model(), cache, sample::wants, label, sample::add);
      return sample;
    }
  }

  /** Takes a row's index in its file, its label and its code. */
  private interface CodeReceiver {
    void accept(long index, String label, double[] code);
  }

  /** Encodes only the rows that will be drawn. Their labels are in a passed column, or −1. */
  private static void encode(
      Model model, Cache cache, LongPredicate drawn, int label, CodeReceiver receiver)
      throws IOException {
    cache.forEachBlock(
        block -> {
          int[] wanted = block.indices(drawn);
          if (wanted.length > 0) {
            Encoding encoding = model.encoding(Rows.fromHost(TableView.chosen(block, wanted)), 0);
            for (int t = 0; t < wanted.length; t++) {
              String text =
                  label < 0 ? "" : Objects.toString(block.cells().get(wanted[t]).get(label), "");
              receiver.accept(block.rowsBefore() + wanted[t], text, encoding.code(t));
            }
          }
        });
  }
}
