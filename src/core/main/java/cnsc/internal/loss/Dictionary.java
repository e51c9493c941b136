package cnsc.internal.loss;

import cnsc.internal.linalg.Vectors;
import cnsc.internal.prepare.Layout;
import cnsc.internal.prepare.Preparation;
import cnsc.spi.Refusal;
import cnsc.spi.Row;
import cnsc.spi.Table;
import java.io.Serializable;
import java.util.Arrays;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Atoms, with all else that encoding needs. Lengths are in the preparation's unit.
 *
 * @param typicalLength the root mean square length of a training row
 * @param atoms r × d, of unit length
 * @param prior the training codes' moments; null in a model of format 1, and during a fit without
 *     gaps
 * @param inclusion each atom's prior probability of being in a row, if rows keep only the atoms
 *     that they support; otherwise empty
 * @param noise that of rows about known atoms; null for learned atoms, and before model format 4
 */
public record Dictionary(
    Preparation preparation,
    Layout layout,
    double typicalLength,
    Loss loss,
    Constraint constraint,
    float[][] atoms,
    @Nullable Prior prior,
    double[] inclusion,
    @Nullable Noise noise)
    implements Serializable {
  /**
   * From this many atoms on, work that follows each code's support beats work on all atoms at once.
   */
  private static final int LARGE = 128;

  /** A dictionary without a prior, whose rows keep all atoms that lower the loss. */
  public Dictionary(
      Preparation preparation,
      Layout layout,
      double typicalLength,
      Loss loss,
      Constraint constraint,
      float[][] atoms) {
    this(preparation, layout, typicalLength, loss, constraint, atoms, null, new double[0], null);
  }

  /** Whether so many atoms are fitted and encoded by the methods for sparse codes. */
  public static boolean isLarge(int atoms) {
    return atoms >= LARGE;
  }

  /**
   * Whether a new prior of these atoms gets a covariance. A large dictionary does without, but for
   * ratings: those are too sparse to be filled by a small one, and cost r² a value in any case.
   */
  public boolean needsCovariance() {
    return !isLarge(size()) || preparation.zerosAreMissing();
  }

  public int size() {
    return atoms.length;
  }

  public Dictionary withAtoms(float[][] others) {
    return new Dictionary(
        preparation, layout, typicalLength, loss, constraint, others, prior, inclusion, noise);
  }

  public Dictionary withPrior(@Nullable Prior other) {
    return new Dictionary(
        preparation, layout, typicalLength, loss, constraint, atoms, other, inclusion, noise);
  }

  public Dictionary with(Loss other, Constraint changed) {
    return new Dictionary(
        preparation, layout, typicalLength, other, changed, atoms, prior, inclusion, noise);
  }

  public Dictionary withLambda(double lambda) {
    return with(loss, constraint.withLambda(lambda));
  }

  public Dictionary withInclusion(double[] chances) {
    return new Dictionary(
        preparation, layout, typicalLength, loss, constraint, atoms, prior, chances, noise);
  }

  public Dictionary withNoise(Noise other) {
    return new Dictionary(
        preparation, layout, typicalLength, loss, constraint, atoms, prior, inclusion, other);
  }

  /** Moves atom {@code order[j]} to place j, and drops the atoms that the order does not list. */
  public Dictionary reordered(int[] order) {
    float[][] moved = new float[order.length][];
    Arrays.setAll(moved, j -> atoms[order[j]]);
    return withAtoms(moved)
        .withPrior(prior == null ? null : prior.reordered(order))
        .withInclusion(inclusion.length == 0 ? inclusion : Vectors.picked(inclusion, order));
  }

  /** The penalty λ on the code of a prepared row of this squared length. */
  public double lambda(double squaredLength) {
    return constraint.lambdaFollowsRows() && constraint.lambda() > 0
        ? constraint.lambda() * Math.sqrt(squaredLength) / typicalLength
        : constraint.lambda();
  }

  /** The row that a code stands for, given the length that the row was scaled from. */
  public double[] decode(double[] code, double rowLength) {
    double[] prepared = mix(code);
    return IntStream.range(0, preparation.attributes())
        .mapToDouble(a -> value(c -> prepared[c], a, rowLength))
        .toArray();
  }

  /** The row that one atom alone stands for. */
  public double[] decodeAtom(int atom) {
    double[] code = new double[size()];
    code[atom] = 1;
    return decode(code, 1);
  }

  /** The length that a row is divided by when it is prepared, or 1. */
  public double rowLength(Table table, int index) {
    Row row = new Row();
    table.read(index, row);
    return preparation.apply(row);
  }

  /** One value of {@link #decode}, at a cost that does not grow with the attributes. */
  public double decode(Code code, int attribute, double rowLength) {
    return value(column -> code.mix(atoms, column) / preparation.unit(), attribute, rowLength);
  }

  private double value(IntToDoubleFunction prepared, int attribute, double rowLength) {
    return prior != null && prior.observedShare(attribute) == 0
        ? Double.NaN
        : preparation.undo(prepared, attribute, rowLength);
  }

  /** An atom with a value for each attribute: its positive part less its negative part. */
  public double[] onAttributes(int atom) {
    return preparation.joinSigns(Vectors.toDoubles(atoms[atom]));
  }

  /**
   * An atom on the attributes, with the scale attributes undone. Other scales do not act on atoms.
   */
  public double[] inDataUnits(int atom) {
    double[] values = onAttributes(atom);
    Arrays.setAll(values, a -> values[a] * preparation.atomDivisor(a));
    return values;
  }

  /** Returns the code if it has a value for each atom. */
  public double[] requireCode(double[] code) {
    if (code.length != size()) {
      throw Refusal.format(
          "The code has %s values and the model has %s atoms: give one value for each atom.",
          code.length, size());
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
}
