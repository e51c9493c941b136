package cnsc.internal.pure;

import cnsc.internal.linalg.Vectors;
import cnsc.internal.loss.Code;
import cnsc.internal.loss.Problem;
import cnsc.internal.prepare.Block;
import cnsc.internal.prepare.Mask;
import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.IntStream;
import org.apache.commons.math3.util.MathArrays;

/**
 * Chooses among the dictionaries that fit alike. Any cone that holds the rows has the same loss, so
 * the loop settles only the atoms' span; the materials are the edges of the smallest such cone.
 */
public final class PureAtoms {
  /** The rows that place the faces; more move them by far less than the noise does. */
  private static final int MOST_ROWS = 10_000;

  /** The rows are copied with their zeros, so wide ones are fewer: 16 MB of values. */
  private static final int MOST_CELLS = 4_000_000;

  /** However wide the rows are, each face needs some to rest on. */
  private static final int LEAST_ROWS_PER_ATOM = 10;

  /** The least noise, as a share of a row's length. Harder faces would stall the search. */
  private static final double LEAST_NOISE = 1e-4;

  private PureAtoms() {}

  /**
   * The pure atoms of a fitted problem, given its rows' codes; none if the rows do not mix so many
   * materials.
   */
  public static float[][] of(Problem problem, Code[] codes) {
    Block all = problem.block();
    if (problem.size() > Math.min(all.width(), all.size()) || all.energy() == 0) {
      return new float[0][];
    }
    Block sample =
        all.sample(
            Math.max(
                LEAST_ROWS_PER_ATOM * problem.size(),
                Math.min(MOST_ROWS, MOST_CELLS / all.width())),
            problem.seed());
    int[] used =
        IntStream.range(0, sample.size())
            .filter(i -> sample.weights()[i] > 0 && sample.squaredLength(i) > 0)
            .toArray();
    float[][] rows =
        Arrays.stream(used)
            .map(i -> sample == all ? i : sample.placeInWhole(i))
            .mapToObj(i -> filled(problem, i, codes[i]))
            .toArray(float[][]::new);
    double[] weights =
        MathArrays.normalizeArray(Vectors.picked(Vectors.toDoubles(sample.weights()), used), 1);
    Subspace subspace =
        Subspace.of(rows, weights, problem.atoms(), problem.seed(), problem.workers());
    double least = LEAST_NOISE * all.typicalLength();
    if (subspace.weakest() < least) {
      return new float[0][];
    }
    double noise = Math.max(least, subspace.noise());
    BitSet fixed = problem.constraint().fixed();
    double[][] edges =
        new SmallestCone(subspace.coordinates(rows), weights, fixed, noise)
            .edges(subspace.coordinates(problem.atoms()));
    float[][] atoms = new float[edges.length][];
    for (int j = 0; j < atoms.length; j++) {
      float[] edge = problem.constraint().admit(subspace.row(edges[j]));
      atoms[j] = !fixed.get(j) && Vectors.normalise(edge) > 0 ? edge : problem.atoms()[j];
    }
    return atoms.length == 0 ? atoms : PureRows.centres(rows, weights, atoms, noise, problem);
  }

  /** A prepared row, with its rebuilt values in its gaps. */
  private static float[] filled(Problem problem, int index, Code code) {
    float[] row = problem.block().row(index);
    Mask mask = problem.rows().mask(index);
    for (int c : mask.listsGaps() ? mask.columns() : Mask.others(mask.columns(), row.length)) {
      row[c] = (float) (code.mix(problem.atoms(), c) / problem.dictionary().preparation().unit());
    }
    return row;
  }
}
