package cnsc;

import cnsc.internal.host.Table;
import cnsc.internal.linalg.Vectors;
import cnsc.internal.options.Setting;
import cnsc.internal.store.Container;
import cnsc.internal.support.WholeFile;
import cnsc.internal.task.classify.ClassSummary;
import cnsc.internal.task.classify.FittedClassifier;
import cnsc.internal.task.classify.Predictor;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A dictionary for each class. A row goes to the class whose atoms explain it best. Immutable, and
 * safe to share between threads.
 */
public final class Classifier {
  private final FittedClassifier fitted;
  private final NamedColumns columns;
  private @Nullable Predictor predictor;

  Classifier(FittedClassifier fitted) {
    this.fitted = fitted;
    columns = new NamedColumns(fitted.features().preparation(), Absent.ERROR);
  }

  /** Opens a saved classifier. A newer or damaged file throws an {@link IOException}. */
  public static Classifier load(Path file) throws IOException {
    return new Classifier(FittedClassifier.read(file));
  }

  /** Reads a saved classifier to the end of a stream, which stays open. */
  public static Classifier load(InputStream in) throws IOException {
    return fromBytes(in.readNBytes((int) Container.LARGEST));
  }

  /** The inverse of {@link #toBytes}. */
  public static Classifier fromBytes(byte[] bytes) throws IOException {
    return new Classifier(FittedClassifier.fromBytes(bytes, "The saved classifier"));
  }

  /** Writes the classifier whole or not at all, in place of any file of that name. */
  public void save(Path file) throws IOException {
    WholeFile.write(file, this::save);
  }

  /** Writes the classifier to a stream, which stays open. */
  public void save(OutputStream out) throws IOException {
    out.write(toBytes());
  }

  /** What {@code save} writes. */
  public byte[] toBytes() {
    return fitted.toBytes();
  }

  /** The classes' names, in the order of the probabilities. */
  public List<String> classes() {
    return fitted.classes();
  }

  /** The most probable class of a row, counted from 0. NaN stands for a missing value. */
  public int classify(double[] row) {
    return Vectors.largest(probabilities(row));
  }

  /** A calibrated probability for each class. One that had no training row gets 0. */
  public double[] probabilities(double[] row) {
    return probabilities(Rows.of(new double[][] {row}), 1)[0];
  }

  /**
   * The classes' probabilities for each of some rows in memory. Attributes are matched by name if
   * both the classifier and the rows have names, and otherwise by position.
   *
   * @param threads how many to use; 0 means all cores
   */
  public double[][] probabilities(Rows rows, int threads) {
    Table table = columns.matched(rows.table());
    if (table.size() > 0) {
      fitted.features().preparation().requireWidth(table);
    }
    return predictor(Setting.THREADS.require(threads)).probabilities(table, threads);
  }

  /** What it chose, and each class's leading atoms. The layout may change between releases. */
  @Override
  public String toString() {
    return ClassSummary.of(fitted);
  }

  private synchronized Predictor predictor(int threads) {
    if (predictor == null) {
      predictor = new Predictor(fitted, threads);
    }
    return predictor;
  }
}
