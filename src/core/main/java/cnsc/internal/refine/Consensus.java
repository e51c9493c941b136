package cnsc.internal.refine;

import cnsc.internal.descent.Starts;
import cnsc.internal.descent.StoppingRule;
import cnsc.internal.linalg.Pairing;
import cnsc.internal.linalg.Vectors;
import cnsc.internal.linalg.Workers;
import cnsc.internal.loss.Constraint;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** The median of each atom over several starts, in which the errors of single starts cancel. */
final class Consensus {
  /**
   * A start whose loss exceeds the best by this share has missed a part or stopped short, and gets
   * no vote.
   */
  private static final double CLEARLY_WORSE = 0.02;

  /** The first round matches the starts to the best one, and later rounds to the medians. */
  private static final int ROUNDS = 3;

  private Consensus() {}

  /** Returns unit atoms in the order of the best start's. Fixed atoms stay as they are. */
  static float[][] of(List<Starts.End> starts, Constraint constraint, Workers workers) {
    Starts.End best = Collections.min(starts, Comparator.comparingDouble(Starts.End::loss));
    double limit = best.loss() + CLEARLY_WORSE * StoppingRule.scale(best.loss());
    float[][] atoms = Vectors.copy(best.atoms());
    int[] free = IntStream.range(0, atoms.length).filter(j -> !constraint.fixed().get(j)).toArray();
    List<Starts.End> voters = starts.stream().filter(start -> start.loss() <= limit).toList();
    double work = (double) voters.size() * free.length * free.length * atoms[0].length;
    float[][][] earlier = {};
    for (int round = 0; round < ROUNDS && free.length > 0; round++) {
      float[][][] votes = new float[voters.size()][][];
      workers.run(
          votes.length,
          work,
          (s, scratch) ->
              votes[s] = matched(voters.get(s).atoms(), atoms, free, constraint.signedCodes()));
      if (Arrays.deepEquals(votes, earlier)) {
        break;
      }
      earlier = votes;
      workers.run(
          free.length,
          work,
          (p, scratch) -> {
            float[] median = median(List.of(votes), free[p]);
            // Sparse atoms that share no entry have a median of zero.
            atoms[free[p]] = Vectors.normalise(median) > 0 ? median : atoms[free[p]];
          });
    }
    return atoms;
  }

  /**
   * A start's free atoms, each in the place of its partner among the targets. Under signed codes an
   * atom and its negative are the same part.
   */
  private static float[][] matched(float[][] atoms, float[][] targets, int[] free, boolean signed) {
    double[][] costs = new double[free.length][free.length];
    for (int p = 0; p < free.length; p++) {
      for (int q = 0; q < free.length; q++) {
        double cosine = Vectors.dot(atoms[free[p]], targets[free[q]]);
        costs[p][q] = 1 - (signed ? Math.abs(cosine) : cosine);
      }
    }
    int[] partners = Pairing.of(costs);
    float[][] matched = atoms.clone();
    for (int q = 0; q < free.length; q++) {
      float[] atom = atoms[free[partners[q]]].clone();
      Vectors.scale(atom, signed && Vectors.dot(atom, targets[free[q]]) < 0 ? -1 : 1);
      matched[free[q]] = atom;
    }
    return matched;
  }

  private static float[] median(List<float[][]> votes, int atom) {
    float[] median = new float[votes.get(0)[atom].length];
    float[] values = new float[votes.size()];
    for (int c = 0; c < median.length; c++) {
      for (int s = 0; s < values.length; s++) {
        values[s] = votes.get(s)[atom][c];
      }
      Arrays.sort(values);
      median[c] = (values[(values.length - 1) / 2] + values[values.length / 2]) / 2;
    }
    return median;
  }
}
