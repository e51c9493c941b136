package cnsc.internal.cli.image;

import cnsc.Patches;
import cnsc.internal.cli.cache.CacheWriter;
import cnsc.internal.cli.cache.Pixels;
import cnsc.internal.cli.cache.Wanted;
import cnsc.internal.cli.input.Reading;
import cnsc.internal.cli.terminal.Terminal;
import cnsc.internal.cli.text.TenX;
import cnsc.internal.files.Header;
import cnsc.internal.files.PassedColumn;
import cnsc.spi.Refusal;
import cnsc.spi.Row;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import weka.core.Attribute;

/**
 * A picture, or a folder of them with subfolders as classes, as a table. Pixels go by position,
 * since a photo would need millions of names.
 *
 * @param files the pictures, in the order of their names
 * @param skipped the number of other files and of deeper folders, without the hidden ones
 */
public record Pictures(Path given, List<Path> files, int skipped) {
  /** Finds the pictures that a name stands for. A table or a 10x folder has none. */
  public static Pictures at(Path given) throws IOException {
    if (!Files.isDirectory(given)) {
      return new Pictures(given, isPicture(given) ? List.of(given) : List.of(), 0);
    }
    List<Path> all = new ArrayList<>();
    for (Path entry : TenX.files(given).isEmpty() ? TenX.list(given) : List.<Path>of()) {
      all.addAll(
          Files.isDirectory(entry) && Files.isReadable(entry) ? TenX.list(entry) : List.of(entry));
    }
    List<Path> files =
        all.stream().filter(file -> isPicture(file) && !Files.isDirectory(file)).toList();
    return new Pictures(given, files, all.size() - files.size());
  }

  private static boolean isPicture(Path file) {
    return file.toString().matches("(?is).*\\.(png|jpe?g)");
  }

  public void read(Reading options, CacheWriter sink, Terminal terminal) throws IOException {
    if (options.transpose || !options.columns.isEmpty()) {
      throw new IllegalArgumentException(
          "pictures are read whole, one a row: leave out --transpose and --columns.");
    }
    Pixels shape = suiting(commonShape(), sink.wanted());
    if (skipped > 0) {
      terminal.tell(
          "These are deeper folders, or not PNG or JPEG files, and were skipped: " + skipped + ".");
    }
    SortedMap<Integer, PassedColumn> texts =
        new TreeMap<>(Map.of(-2, new PassedColumn(new Attribute("file", true))));
    List<String> classes =
        files.stream().map(this::classOf).filter(Objects::nonNull).distinct().toList();
    if (!classes.isEmpty()) {
      texts.put(-1, new PassedColumn(new Attribute("class", classes)));
    }
    sink.notePixels(shape);
    sink.start(new Header((int) shape.values(), List.of(), texts));
    Row row = new Row();
    long number = 0;
    try (Terminal.Bar bar = terminal.bar("Reading", files.size())) {
      for (Path file : files) {
        picture(file).read(shape, row.startDense((int) shape.values()));
        sink.accept(++number, 1, row, column -> column == -1 ? classOf(file) : name(file));
        bar.step(1);
      }
    }
  }

  /** The shape that holds every picture: in colour if any is, and of 16 bits if any has them. */
  private Pixels commonShape() throws IOException {
    Pixels all = picture(files.get(0)).shape();
    for (Path file : files.subList(1, files.size())) {
      Pixels own = picture(file).shape();
      if (!own.size().equals(all.size())) {
        throw Refusal.format(
            "'%s' has %s pixels, and '%s' has %s: bring all pictures to one size.",
            name(file), own.size(), name(files.get(0)), all.size());
      }
      int channels = Math.max(all.channels(), own.channels());
      all = new Pixels(all.width(), all.height(), channels, false, all.deep() || own.deep());
    }
    return all;
  }

  /** The shape in which a model takes the pictures. A model of colour takes grey ones too. */
  private static Pixels suiting(Pixels found, Wanted wanted) {
    if (wanted.width() == 0) {
      return found;
    }
    Patches image = wanted.image();
    int channels = 3 * found.values() == wanted.width() ? 3 : found.channels();
    Pixels shape =
        new Pixels(
            found.width(), found.height(), channels, image != null && image.planar(), found.deep());
    if (shape.values() != wanted.width()
        || (image != null
            && (image.width() != shape.width() || image.height() != shape.height()))) {
      throw Refusal.format(
          "it has %s, and the model takes %s: convert the pictures, or fit a model to them.",
          describe(found.width(), found.height(), found.channels()),
          image == null
              ? wanted.width() + " values"
              : describe(image.width(), image.height(), image.channels()));
    }
    return shape;
  }

  private static String describe(int width, int height, int channels) {
    return width + "x" + height + " pixels in " + (channels == 1 ? "grey" : "colour");
  }

  private PictureFile picture(Path file) {
    return new PictureFile(file, file.equals(given) ? "it" : "'" + name(file) + "'");
  }

  private String name(Path file) {
    String label = classOf(file);
    return (label == null ? "" : label + "/") + file.getFileName();
  }

  private @Nullable String classOf(Path file) {
    Path within = given.relativize(file);
    return within.getNameCount() > 1 ? within.getName(0).toString() : null;
  }
}
