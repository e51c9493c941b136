package cnsc;

import cnsc.internal.data.ArrayTable;
import cnsc.internal.math.Vectors;
import cnsc.internal.model.Encoder;
import cnsc.internal.model.FittedModel;
import cnsc.internal.model.ModelFile;
import cnsc.internal.model.Summary;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;

/** A fitted dictionary. Immutable, and safe to share between threads. */
public final class Model {
  private final FittedModel fitted;
  private final Encoder encoder;

  Model(FittedModel fitted) {
    this.fitted = fitted;
    encoder = new Encoder(fitted.dictionary());
  }

  /** Opens a model that any host saved. A newer or damaged file throws an {@link IOException}. */
  public static Model load(Path file) throws IOException {
    return new Model(ModelFile.read(file));
  }

  /** Writes the model whole or not at all, in place of any file of that name. */
  public void save(Path file) throws IOException {
    ModelFile.write(fitted, file);
  }

  /** The code that minimises J on this row's values other than NaN, with exact zeros. */
  public double[] encode(double[] row) {
    return encoder.forSingleRows().encode(new ArrayTable(new double[][] {row}), 0).code();
  }

  /** The codes of many rows, on all cores. Each has the bits that the row gets alone. */
  public double[][] encode(Rows rows) {
    return encoder.encode(rows.table(), 0).codes();
  }

  /** The row that a code stands for. If rows are scaled, it is that of a row of unit length. */
  public double[] decode(double[] code) {
    return fitted.dictionary().decode(code, 1);
  }

  /**
   * A copy of the atoms, each of unit length. They have a column for each attribute, then one for
   * the negative part of each attribute that was split.
   */
  public double[][] atoms() {
    return Arrays.stream(fitted.dictionary().atoms())
        .map(Vectors::toDoubles)
        .toArray(double[][]::new);
  }

  /** The absolute penalty λ. */
  public double lambda() {
    return fitted.dictionary().absoluteLambda();
  }

  /** J / ‖X‖² on the uncompressed training rows, at the codes that {@code encode} gives. */
  public double loss() {
    return fitted.report().loss();
  }

  /** What went wrong in the fit, if anything, each with a remedy. */
  public List<String> warnings() {
    return fitted.report().warnings();
  }

  /** A summary for people to read. Its layout may change between releases. */
  @Override
  public String toString() {
    return Summary.of(fitted);
  }
}
