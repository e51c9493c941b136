package cnsc.internal.loss;

import cnsc.Options.Scale;
import cnsc.internal.host.Row;
import cnsc.internal.host.Table;
import cnsc.internal.linalg.Vectors;
import cnsc.internal.prepare.Layout;
import cnsc.internal.prepare.Preparation;
import java.io.Serializable;
import java.util.Arrays;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.apache.commons.math3.util.MathArrays;
import org.jspecify.annotations.Nullable;

/**
 * All that encoding needs. Lengths are in the preparation's unit.
 *
 * @param atoms r × d, of unit length
 * @param typicalLength the root mean square length of a training row
 * @param prior for rows with gaps; null in a model of release 1, and under the loss kl
 * @param background null unless the loss is kl
 * @param lambdaFollowsRows whether a row pays λ times its length over the typical length
 */
public record Dictionary(
    Preparation preparation,
    Layout layout,
    float[][] atoms,
    double lambda,
    boolean signedCodes,
    double typicalLength,
    @Nullable Prior prior,
    @Nullable Background background,
    boolean lambdaFollowsRows)
    implements Serializable {
  /**
   * From this many atoms on, work that follows each code's support beats work on all atoms at once.
   */
  private static final int LARGE = 128;

  /** For the squared error, as yet without a prior. */
  public Dictionary(
      Preparation preparation,
      Layout layout,
      float[][] atoms,
      double lambda,
      boolean signedCodes,
      double typicalLength) {
    this(preparation, layout, atoms, lambda, signedCodes, typicalLength, null, null, false);
  }

  /** The same atoms under the loss kl. */
  public Dictionary forCounts(Background counts) {
    return new Dictionary(preparation, layout, atoms, 0, false, typicalLength, null, counts, false);
  }

  public Dictionary withLambdaFollowingRows(boolean follows) {
    return new Dictionary(
        preparation, layout, atoms, lambda, signedCodes, typicalLength, prior, background, follows);
  }

  /** The penalty on the code of a prepared row. */
  double lambda(double squaredLength) {
    return lambdaFollowsRows && lambda > 0
        ? lambda * Math.sqrt(squaredLength) / typicalLength
        : lambda;
  }

  public Dictionary withAtoms(float[][] others) {
    return new Dictionary(
        preparation,
        layout,
        others,
        lambda,
        signedCodes,
        typicalLength,
        prior,
        background,
        lambdaFollowsRows);
  }

  /** Whether rows are solved from their observed values, and not from products with the atoms. */
  boolean solvesByValues() {
    return preparation.zerosAreMissing() || background != null;
  }

  /** Whether so many atoms are fitted and encoded by the methods for sparse codes. */
  public static boolean isLarge(int atoms) {
    return atoms >= LARGE;
  }

  public int size() {
    return atoms.length;
  }

  /** λ in the user's unit. */
  public double absoluteLambda() {
    return lambda * preparation.unit();
  }

  /** The row that a code stands for, given the length that the row was scaled from. */
  public double[] decode(double[] code, double rowLength) {
    double[] prepared = mix(code);
    return IntStream.range(0, preparation.attributes())
        .mapToDouble(a -> value(c -> prepared[c], a, rowLength))
        .toArray();
  }

  /** One value of {@link #rebuild}, at a cost that does not grow with the attributes. */
  public double rebuild(Table table, int index, Code code, int attribute) {
    Row row = new Row();
    table.read(index, row);
    return value(
        column -> code.mix(atoms, column) / preparation.unit(), attribute, preparation.apply(row));
  }

  private double value(IntToDoubleFunction prepared, int attribute, double rowLength) {
    return prior != null && Arrays.binarySearch(prior.unobserved(), attribute) >= 0
        ? Double.NaN
        : preparation.undo(prepared, attribute, rowLength);
  }

  public Dictionary with(@Nullable Prior other) {
    return new Dictionary(
        preparation,
        layout,
        atoms,
        lambda,
        signedCodes,
        typicalLength,
        other,
        background,
        lambdaFollowsRows);
  }

  /** A row as its code rebuilds it, with any gaps filled. */
  public double[] rebuild(Table table, int index, double[] code) {
    Row row = new Row();
    table.read(index, row);
    return decode(code, preparation.apply(row));
  }

  /** An atom with a value for each attribute: its positive part less its negative part. */
  public double[] onAttributes(int atom) {
    return preparation.joinSigns(Vectors.toDoubles(atoms[atom]));
  }

  /** The same with the scale attributes undone. Other scales stay, as they do not act on atoms. */
  public double[] inDataUnits(int atom) {
    return preparation.scale() == Scale.ATTRIBUTES
        ? MathArrays.ebeMultiply(onAttributes(atom), preparation.scaling().divisors())
        : onAttributes(atom);
  }

  /** Returns the code if it has a value for each atom. */
  public double[] requireCode(double[] code) {
    if (code.length != size()) {
      throw new IllegalArgumentException(
          "The code has "
              + code.length
              + " values and the model has "
              + size()
              + " atoms: give one value for each atom.");
    }
    return code;
  }

  /** g·F, as a prepared row. */
  public double[] mix(double[] code) {
    requireCode(code);
    double[] row = new double[preparation.width()];
    for (int j = 0; j < code.length; j++) {
      double factor = code[j] / preparation.unit();
      for (int c = 0; c < row.length && factor != 0; c++) {
        row[c] += factor * atoms[j][c];
      }
    }
    return row;
  }

  /**
   * The dictionary with atom {@code order[j]} in place j, and without the atoms that it does not
   * list.
   */
  public Dictionary reordered(int[] order) {
    float[][] moved = new float[order.length][];
    Arrays.setAll(moved, j -> atoms[order[j]]);
    return new Dictionary(
        preparation,
        layout,
        moved,
        lambda,
        signedCodes,
        typicalLength,
        prior == null ? null : prior.reordered(order),
        background,
        lambdaFollowsRows);
  }
}
