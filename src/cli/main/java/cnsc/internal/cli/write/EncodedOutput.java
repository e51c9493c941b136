package cnsc.internal.cli.write;

import cnsc.Emit;
import cnsc.internal.cli.cache.Cache;
import cnsc.internal.cli.input.Reading;
import cnsc.internal.cli.terminal.Terminal;
import cnsc.spi.Refusal;
import cnsc.spi.WholeFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Where {@code fit} and {@code encode} write: a table, or rebuilt pictures as PNG. */
public final class EncodedOutput extends Destination {
  /** A table's header takes some hundred bytes of heap for each column. */
  private static final int MOST_TABLE_COLUMNS = 1_000_000;

  @Option(
      names = "--output-folder",
      paramLabel = "FOLDER",
      description =
          "With --emit rebuilt: a new or empty folder, which gets a PNG for each picture. For one"
              + " picture, --output may end in .png.")
  @Nullable Path folder;

  /** Whether the user named a file or a folder. */
  @Override
  public boolean isGiven() {
    return file != null || folder != null;
  }

  /** Refuses, before anything is read, an output that cannot be written or would destroy a file. */
  public void requireWritable(UsedFiles used, Emit emit) throws IOException {
    if (!isPictures()) {
      used.writing(this);
    } else if (emit != Emit.REBUILT || format != null || (folder != null && file != null)) {
      throw new IllegalArgumentException(
          "PNG holds rebuilt pictures: give --emit rebuilt with either --output or --output-folder,"
              + " and no --output-format.");
    } else if (folder != null && Files.exists(folder)) {
      WholeFile.requireEmptyFolder(folder);
    } else {
      used.writing(folder == null ? file : folder, WholeFile.Kind.PICTURE);
    }
  }

  /** Refuses, before the work, data that does not suit the output. */
  public void requireSuit(Cache cache, Emit emit) {
    boolean readsPictures = cache.pixels() != null;
    if (isPictures() && !readsPictures) {
      throw new IllegalArgumentException(
          "Only pictures are rebuilt as PNG: write a table's rows to a .csv or .arff file.");
    }
    if (isPictures() && folder == null && cache.rows() > 1) {
      throw Refusal.format(
          "There are %s pictures, and a PNG holds one: give --output-folder in place of --output.",
          cache.rows());
    }
    if (!isPictures()
        && readsPictures
        && emit != Emit.CODES
        && cache.width() > MOST_TABLE_COLUMNS) {
      throw Refusal.format(
          "A table of these pictures would have %s columns: give --emit rebuilt, with an --output"
              + " that ends in .png or with --output-folder.",
          cache.width());
    }
  }

  /** Encodes a file's rows, and writes them. */
  public void write(Coding coding, Cache cache, Reading reading, Terminal terminal)
      throws IOException {
    RebuiltPictures pictures =
        new RebuiltPictures(coding.model(), cache, coding.threads(), terminal);
    if (folder != null) {
      WholeFile.writeFolder(folder, pictures);
    } else if (isPictures()) {
      pictures.writeTo((name, png) -> WholeFile.write(Objects.requireNonNull(file), png));
    } else {
      new Rewriting(cache, table(reading, terminal)).encode(coding);
    }
  }

  private boolean isPictures() {
    return folder != null || String.valueOf(file).matches("(?is).*\\.png");
  }
}
