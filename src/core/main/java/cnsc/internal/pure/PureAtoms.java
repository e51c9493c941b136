package cnsc.internal.pure;

import cnsc.internal.linalg.Vectors;
import cnsc.internal.linalg.Workers;
import cnsc.internal.loss.Code;
import cnsc.internal.loss.Dictionary;
import cnsc.internal.loss.Encoder;
import cnsc.internal.prepare.Block;
import cnsc.internal.prepare.Mask;
import cnsc.internal.prepare.PreparedRows;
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

  /** The pure atoms of a fitted dictionary; none if the rows do not mix so many materials. */
  public static float[][] of(
      PreparedRows prepared, Dictionary dictionary, long seed, Workers workers) {
    Block all = prepared.block();
    if (dictionary.size() > Math.min(all.width(), all.size()) || all.energy() == 0) {
      return new float[0][];
    }
    PreparedRows drawn =
        prepared.sample(
            Math.max(
                LEAST_ROWS_PER_ATOM * dictionary.size(),
                Math.min(MOST_ROWS, MOST_CELLS / all.width())),
            seed);
    Block sample = drawn.block();
    Code[] codes =
        drawn.hasMasks()
            ? new Encoder(dictionary, workers.threads()).encodeBlock(drawn, workers).codes()
            : new Code[0];
    int[] used =
        IntStream.range(0, sample.size())
            .filter(i -> sample.weights()[i] > 0 && sample.squaredLength(i) > 0)
            .toArray();
    float[][] rows =
        Arrays.stream(used)
            .mapToObj(
                i -> drawn.hasMasks() ? filled(drawn, i, codes[i], dictionary) : sample.row(i))
            .toArray(float[][]::new);
    double[] weights =
        MathArrays.normalizeArray(Vectors.picked(Vectors.toDoubles(sample.weights()), used), 1);
    Subspace subspace = Subspace.of(rows, weights, dictionary.atoms(), seed, workers);
    double least = LEAST_NOISE * all.typicalLength();
    if (subspace.weakest() < least) {
      return new float[0][];
    }
    double noise = Math.max(least, subspace.noise());
    BitSet fixed = dictionary.constraint().fixed();
    double[][] edges =
        new SmallestCone(subspace.coordinates(rows), weights, fixed, noise)
            .edges(subspace.coordinates(dictionary.atoms()));
    float[][] atoms = new float[edges.length][];
    for (int j = 0; j < atoms.length; j++) {
      float[] edge = dictionary.constraint().admit(subspace.row(edges[j]));
      atoms[j] = !fixed.get(j) && Vectors.normalise(edge) > 0 ? edge : dictionary.atoms()[j];
    }
    return atoms.length == 0
        ? atoms
        : PureRows.centres(rows, weights, atoms, noise, dictionary.constraint(), workers);
  }

  /** A prepared row, with its rebuilt values in its gaps. */
  private static float[] filled(PreparedRows rows, int index, Code code, Dictionary dictionary) {
    float[] row = rows.block().row(index);
    Mask mask = rows.mask(index);
    for (int c : mask.listsGaps() ? mask.columns() : Mask.others(mask.columns(), row.length)) {
      row[c] = (float) (code.mix(dictionary.atoms(), c) / dictionary.preparation().unit());
    }
    return row;
  }
}
