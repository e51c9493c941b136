package cnsc.internal.cli.terminal;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import org.jspecify.annotations.Nullable;

/** Where a command's data and its remarks go. Bars are drawn only if someone is watching. */
public record Terminal(PrintStream out, PrintStream err, boolean watched) {
  private static final int REDRAW_MILLISECONDS = 200;

  /** The bits of a Unix file's mode that give its type, and their value for a terminal. */
  private static final int FILE_TYPE = 0xF000;

  private static final int CHARACTER_DEVICE = 0x2000;

  /**
   * Whether standard error, where bars are drawn, is a terminal. Java's console speaks only of
   * standard input and output, and is all that is known on Windows.
   */
  @SuppressWarnings("SystemConsoleNull") // Java 17 has no Console.isTerminal.
  public static boolean isWatched() {
    try {
      int mode = (Integer) Files.getAttribute(Path.of("/dev/stderr"), "unix:mode");
      return (mode & FILE_TYPE) == CHARACTER_DEVICE && System.console() != null;
    } catch (IOException | UnsupportedOperationException notUnix) {
      return System.console() != null;
    }
  }

  /** Prints a message as one line on standard error. */
  public void tell(String message) {
    err.println(message.replaceAll("[\\p{Cc}\\p{Zl}\\p{Zp}]", " "));
  }

  /** A file's bytes, with a bar that follows their reading. The name - is standard input. */
  public InputStream following(Path file) throws IOException {
    if (file.toString().equals("-")) {
      return System.in;
    }
    // Unlike a channel, this stream does not try to seek in a pipe.
    InputStream bytes = new FileInputStream(file.toFile());
    return watched
        ? ProgressBar.wrap(bytes, builder("Reading", Files.size(file)).setUnit(" MB", 1 << 20))
        : bytes;
  }

  /** Takes −1 if the total is not known. */
  public Bar bar(String title, long total) {
    return new Bar(watched ? builder(title, total).build() : null);
  }

  /** Writes text to standard output, which would otherwise hide a full disk or a closed pipe. */
  public void print(String text) throws IOException {
    out.print(text);
    requireOutput();
  }

  public void requireOutput() throws IOException {
    if (out.checkError()) {
      throw new IOException("Cannot write to standard output: it is closed, or the disk is full.");
    }
  }

  private static ProgressBarBuilder builder(String title, long total) {
    return new ProgressBarBuilder()
        .setTaskName(title)
        .setInitialMax(total)
        .setStyle(ProgressBarStyle.ASCII)
        .setUpdateIntervalMillis(REDRAW_MILLISECONDS)
        .clearDisplayOnFinish();
  }

  /** A progress bar, or nothing in its place. */
  public record Bar(@Nullable ProgressBar shown) implements AutoCloseable {
    public void step(long by) {
      if (shown != null) {
        shown.stepBy(by);
      }
    }

    @Override
    public void close() {
      if (shown != null) {
        shown.close();
      }
    }
  }
}
