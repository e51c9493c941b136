package cnsc.internal.cli.command;

import cnsc.Absent;
import cnsc.Classifier;
import cnsc.Encoding;
import cnsc.Model;
import cnsc.Schema;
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
import cnsc.internal.files.IoConsumer;
import cnsc.internal.page.ClassifierPage;
import cnsc.internal.page.ModelPage;
import cnsc.internal.page.PageData;
import cnsc.internal.picture.AtomPictures;
import cnsc.internal.picture.ImageShape;
import cnsc.internal.picture.Picture;
import cnsc.internal.picture.Profiles;
import cnsc.internal.picture.SharesChart;
import cnsc.spi.Setting;
import cnsc.spi.WholeFile;
import java.awt.Dimension;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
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
          "Show the rows of this file: their shares of the atoms, and on a page their classes and a"
              + " map, or a classifier's reasons.")
  @Nullable Path data;

  @Option(
      names = "--row-names",
      description =
          "Put the names of the --data file's rows on the page. Without it they are numbered,"
              + " except in a refit.")
  boolean rowNames;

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
    boolean page = outputEndsIn("html?");
    if (rowNames && (data == null || !page)) {
      throw new IllegalArgumentException(
          "--row-names names the rows on a web page: give --data and an --output that ends in"
              + " .html.");
    }
    if (Files.isRegularFile(modelFile)
        && WholeFile.Kind.of(modelFile) == WholeFile.Kind.CLASSIFIER) {
      inspectClassifier(page);
      return;
    }
    Destination table = new Destination();
    table.file = output;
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
      Path file = output;
      withRows(
          Wanted.by(model),
          model.schema(),
          rows -> ModelPage.save(model, modelName(), shape(model), rows, file));
    } else if (top != null) {
      AtomTables.writeTop(model, top, table.table(reading, terminal));
    } else if (output != null && draws) {
      draw(model, output);
    } else if (output != null) {
      AtomTables.write(model, table.table(reading, terminal));
    }
  }

  private void inspectClassifier(boolean page) throws IOException {
    if ((!page && (output != null || data != null))
        || top != null
        || profiles
        || imageWidth != null
        || !given().isEmpty()) {
      throw new IllegalArgumentException(
          "The file '"
              + modelFile
              + "' holds a classifier, which can be printed or written as a web page: give only an"
              + " --output that ends in .html, and --data.");
    }
    Path file = output;
    UsedFiles.reading(modelFile, data).writing(file, WholeFile.Kind.TABLE);
    Classifier classifier = Classifier.load(modelFile);
    terminal.print(classifier.toString());
    if (file != null) {
      withRows(
          Wanted.by(classifier, Absent.ERROR),
          classifier.schema(),
          rows -> ClassifierPage.save(classifier, modelName(), rows, file));
    }
  }

  /** Gives a page the rows of --data, if there are any. */
  private void withRows(Wanted wanted, Schema learned, IoConsumer<Optional<PageData>> page)
      throws IOException {
    Path file = data;
    if (file == null) {
      page.accept(Optional.empty());
      return;
    }
    try (Cache cache = new FileParser(file, reading, terminal).read(wanted)) {
      page.accept(Optional.of(PageRows.of(cache, file, learned, rowNames)));
    }
  }

  private String modelName() {
    return String.valueOf(modelFile.getFileName());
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
      PageRows.reader(cache, labelled ? new int[] {0} : new int[0])
          .read(chart::wants, batch -> addShares(model, batch, chart));
      Picture.of(chart.chart()).save(SharesChart.SIZE, file);
    }
  }

  /** A bar is labelled by its row's text, or by its number if the rows have no text. */
  private static void addShares(Model model, PageData.Batch batch, SharesChart chart) {
    Encoding shares = model.encoding(batch.rows(), 0);
    for (int t = 0; t < shares.size(); t++) {
      List<String> texts = batch.cells().get(t);
      chart.add(
          texts.isEmpty() ? String.valueOf(batch.indices()[t] + 1) : texts.get(0), shares.code(t));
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
}
