package cnsc.internal.weka;

import cnsc.spi.Refusal;
import cnsc.spi.WholeFile;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.ObjectInputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.GZIPInputStream;
import org.jspecify.annotations.Nullable;
import weka.classifiers.Classifier;
import weka.core.Instances;
import weka.core.SerializationHelper;

/** The file that Weka's -d writes and -l reads: a scheme, and then its training data's header. */
final class SerialisedScheme {
  private SerialisedScheme() {}

  /**
   * Reads the file and returns its header, if it has one. Weka itself reports damage without the
   * file's name or a cause, and overlooks it in the header.
   */
  static @Nullable Instances header(Path file, Class<?> scheme) throws IOException {
    if (!Files.exists(file) || Files.isDirectory(file)) {
      throw new IOException("There is no file '" + file + "' for -l to read.");
    }
    if (!Files.isRegularFile(file)) {
      // A pipe can be read only once, which is left to Weka.
      return null;
    }
    WholeFile.Kind kind = WholeFile.Kind.of(file);
    if (kind == WholeFile.Kind.MODEL || kind == WholeFile.Kind.CLASSIFIER) {
      throw Refusal.format(
          "'%s' is in CNSC's own format, but -l reads what -d saved: give it to -load-model, or to"
              + " cnsc.",
          file);
    }
    // Weka packs only classifiers, by their file's name.
    boolean packed = Classifier.class.isAssignableFrom(scheme) && file.toString().endsWith(".gz");
    Object saved;
    Object next;
    InputStream raw = Files.newInputStream(file);
    try (raw;
        InputStream bytes = new BufferedInputStream(packed ? new GZIPInputStream(raw) : raw);
        ObjectInputStream objects = SerializationHelper.getObjectInputStream(bytes)) {
      saved = objects.readObject();
      next = hasMore(bytes) ? objects.readObject() : null;
    } catch (IOException | ClassNotFoundException | RuntimeException e) {
      throw new IOException("'" + file + "' " + diagnosis(e), e);
    }
    if (!scheme.isInstance(saved)) {
      throw Refusal.format(
          "'%s' holds a %s, not a %s: give it to that scheme.",
          file, saved.getClass().getSimpleName(), scheme.getSimpleName());
    }
    return next instanceof Instances header ? header : null;
  }

  private static boolean hasMore(InputStream bytes) throws IOException {
    bytes.mark(1);
    boolean more = bytes.read() >= 0;
    bytes.reset();
    return more;
  }

  /** Our own reader, of the model inside the scheme, throws plain errors that have a remedy. */
  private static String diagnosis(Exception problem) {
    return problem.getClass() == IOException.class
        ? "cannot be read. " + problem.getMessage()
        : "is damaged, or is not a model that Weka saved (%s): restore it, or train again."
            .formatted(cause(problem));
  }

  private static String cause(Exception problem) {
    if (problem instanceof EOFException) {
      return "it ends too early";
    }
    if (problem instanceof ClassNotFoundException) {
      return "it needs the unknown class " + problem.getMessage();
    }
    String message = problem.getMessage();
    return message == null ? "its content is out of order" : message.replaceAll("\\s+", " ");
  }
}
