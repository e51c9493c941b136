package cnsc.internal.descent;

import cnsc.internal.linalg.Products;
import cnsc.internal.linalg.Ranges;
import cnsc.internal.linalg.SparseVector;
import cnsc.internal.linalg.Vectors;
import cnsc.internal.linalg.Workers;
import cnsc.internal.loss.Dictionary;
import cnsc.internal.loss.Factors;
import cnsc.internal.prepare.Block;
import cnsc.internal.prepare.Mask;
import cnsc.internal.prepare.Preparation;
import cnsc.internal.prepare.PreparedRows;
import cnsc.spi.Row;
import cnsc.spi.Table;
import cnsc.spi.TableView;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;

/**
 * New atoms for what the present ones leave unexplained. Each starts as the residual of a poorly
 * explained row, and the power method turns it toward what many residuals have in common.
 *
 * <p>The residuals R = S − G·F are never formed, as they would be dense. S is the rows with their
 * gaps filled from G·F; a row that lists its observed values has its residual in S, and no code in
 * G.
 */
final class Candidates {
  /** Steps of the power method, after which the descent does the rest. */
  private static final int POWER_STEPS = 2;

  /** A seed is the worst of at most 2 to the power of this many random rows. */
  private static final int DRAW_SIZES = 10;

  /**
   * A new atom.
   *
   * @param row the poorly explained row that it started from
   * @param overlaps its products with the present atoms
   * @param gain how much it lowers the squared error while all other codes stay as they are
   */
  record Candidate(float[] atom, float[] row, double[] overlaps, double gain) {}

  private final Dictionary dictionary;
  private final Workers workers;
  private final Block original;
  private final Block rows;
  private final SparseVector[] codes;
  private final float[][] atomColumns;
  private final double[] errors;

  /** Takes rows with their codes. */
  Candidates(PreparedRows given, Factors factors, Workers workers) {
    this.workers = workers;
    dictionary = factors.dictionary();
    original = given.block();
    atomColumns = Products.transposed(dictionary.atoms(), workers);
    rows = given.hasMasks() ? filled(given, factors.codes()) : original;
    codes = new SparseVector[rows.size()];
    Arrays.setAll(codes, i -> given.mask(i).listsGaps() ? factors.codes()[i] : SparseVector.EMPTY);
    errors = new double[codes.length];
    workers.run(
        Ranges.ofAtMost(Products.TILE, codes.length),
        (double) dictionary.size() * rows.stored(),
        (from, to, scratch) -> {
          float[][] products = scratch.inputs(to - from, dictionary.size());
          rows.correlateRows(from, to, atomColumns, products, scratch);
          for (int i = from; i < to; i++) {
            // At the best code, ‖x − gF‖² is about ‖x‖² − g·F·xᵀ.
            errors[i] = rows.squaredLength(i) - codes[i].dot(products[i - from]);
          }
        });
  }

  /** The rows' weighted squared error. */
  double error() {
    return Vectors.dot(errors, Vectors.toDoubles(rows.weights()));
  }

  /**
   * So many candidates. Their seeds come from small draws for common parts, and large ones for
   * rare.
   */
  List<Candidate> find(int count, SplittableRandom random) {
    int[] seeds = new int[count];
    Arrays.setAll(seeds, t -> worstOf(1 << (DRAW_SIZES - t % DRAW_SIZES), random));
    float[][] atoms = Arrays.stream(seeds).mapToObj(this::residual).toArray(float[][]::new);
    for (int step = 0; step < POWER_STEPS; step++) {
      atoms = atomsFor(codesOn(atoms));
    }
    float[][] own = codesOn(atoms);
    double[][] overlaps = Products.cross(atoms, null, atomColumns, workers);
    List<Candidate> found = new ArrayList<>();
    for (int t = 0; t < count; t++) {
      float[] weighted = new float[codes.length];
      Vectors.addProducts(own[t], rows.weights(), weighted);
      found.add(
          new Candidate(
              atoms[t],
              admitted(original.row(seeds[t])),
              overlaps[t],
              Vectors.dot(weighted, own[t])));
    }
    return found;
  }

  private int worstOf(int draws, SplittableRandom random) {
    return random
        .ints(draws, 0, errors.length)
        .reduce((a, b) -> errors[b] > errors[a] ? b : a)
        .orElseThrow();
  }

  private float[] residual(int row) {
    float[] residual = rows.row(row);
    for (int t = 0; t < codes[row].columns().length; t++) {
      Vectors.addScaled(
          -codes[row].values()[t], dictionary.atoms()[codes[row].columns()[t]], residual);
    }
    return admitted(residual);
  }

  /** For each candidate c, the codes max(0, R·cᵀ − λ/2). */
  private float[][] codesOn(float[][] atoms) {
    float[][] own = new float[atoms.length][codes.length];
    rows.correlate(atoms, own, workers);
    float[][] overlaps = Vectors.toFloats(Products.cross(atoms, null, atomColumns, workers));
    float shift = (float) dictionary.constraint().lambda() / 2;
    for (int t = 0; t < own.length; t++) {
      for (int i = 0; i < codes.length; i++) {
        own[t][i] = Math.max(0, own[t][i] - codes[i].dot(overlaps[t]) - shift);
      }
    }
    return own;
  }

  /** For each candidate's codes h, the direction of hᵀ·W·R. */
  private float[][] atomsFor(float[][] own) {
    double[][] shared = new double[own.length][dictionary.size()];
    for (int t = 0; t < own.length; t++) {
      for (int i = 0; i < codes.length; i++) {
        codes[i].addTo(rows.weights()[i] * own[t][i], shared[t]);
      }
    }
    float[][] atoms = new float[own.length][rows.width()];
    float[][] explained = new float[own.length][rows.width()];
    rows.combine(own, atoms, workers);
    Products.multiply(shared, dictionary.atoms(), explained, workers);
    for (int t = 0; t < atoms.length; t++) {
      Vectors.addScaled(-1, explained[t], atoms[t]);
      admitted(atoms[t]);
    }
    return atoms;
  }

  /**
   * Makes a vector an atom in place: of the allowed signs, and of unit length unless it is zero.
   */
  private float[] admitted(float[] vector) {
    Vectors.normalise(dictionary.constraint().admit(vector));
    return vector;
  }

  private Block filled(PreparedRows given, SparseVector[] own) {
    Table table =
        new TableView(original.asTable()) {
          @Override
          public void read(int index, Row row) {
            float[] values = original.row(index);
            Mask mask = given.mask(index);
            for (int c : mask.columns()) {
              values[c] -= mask.sign() * own[index].dot(atomColumns[c]);
            }
            SparseVector entries = SparseVector.of(values);
            row.setSparse(entries.columns(), Vectors.toDoubles(entries.values()));
          }
        };
    return original.layout().load(table, Preparation.none(table), original.weights(), workers);
  }
}
