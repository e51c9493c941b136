package cnsc.internal.pure;

import cnsc.internal.linalg.Pairing;
import cnsc.internal.linalg.Vectors;
import cnsc.internal.linalg.Workers;
import cnsc.internal.loss.Dictionary;
import cnsc.internal.loss.EarlierRows;
import cnsc.internal.prepare.Block;
import cnsc.internal.prepare.PreparedRows;
import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * Chooses among the dictionaries that fit alike. Any cone that holds the rows has the same loss, so
 * the loop settles only the atoms' span; the materials are the edges of the smallest such cone.
 */
public final class PureAtoms {
  private PureAtoms() {}

  /**
   * The pure atoms of a fitted dictionary; none if the rows do not mix so many materials. In an
   * update, each takes the place of the old atom that it resembles.
   */
  public static float[][] of(
      PreparedRows prepared,
      Dictionary dictionary,
      @Nullable EarlierRows earlier,
      long seed,
      Workers workers) {
    Block all = prepared.block();
    if (dictionary.size() > all.width() || all.energy() == 0) {
      return new float[0][];
    }
    Scene own = Scene.of(prepared, dictionary, seed, workers);
    Scene whole = earlier == null ? own : own.after(earlier, all.totalWeight());
    if (dictionary.size() > whole.size()) {
      return new float[0][];
    }
    Subspace subspace =
        Spikes.leftOut(whole, scene -> Subspace.of(scene, dictionary.atoms(), seed, workers));
    float[][] edges = subspace.isFull() ? edges(subspace, dictionary) : new float[0][];
    if (edges.length == 0) {
      return edges;
    }
    float[][] atoms =
        PureRows.centres(
            subspace.scene(), edges, subspace.noise(), dictionary.constraint(), workers);
    return earlier == null ? atoms : inPlacesOf(earlier.old().atoms(), atoms);
  }

  /** The edges of the smallest cone as unit atoms; none if the rows make no cone. */
  private static float[][] edges(Subspace subspace, Dictionary dictionary) {
    Scene scene = subspace.scene();
    BitSet fixed = dictionary.constraint().fixed();
    double[][] edges =
        new SmallestCone(
                subspace.coordinates(scene.rows()), scene.weights(), fixed, subspace.noise())
            .edges(subspace.coordinates(dictionary.atoms()));
    float[][] atoms = new float[edges.length][];
    for (int j = 0; j < atoms.length; j++) {
      float[] edge = dictionary.constraint().admit(subspace.row(edges[j]));
      atoms[j] = !fixed.get(j) && Vectors.normalise(edge) > 0 ? edge : dictionary.atoms()[j];
    }
    return atoms;
  }

  /** Distances obey the triangle inequality, so an atom that has not moved keeps its place. */
  private static float[][] inPlacesOf(float[][] old, float[][] atoms) {
    double[][] distances = new double[atoms.length][old.length];
    for (int j = 0; j < atoms.length; j++) {
      float[] atom = atoms[j];
      Arrays.setAll(distances[j], l -> Math.sqrt(Vectors.squaredDistance(atom, old[l])));
    }
    return Arrays.stream(Pairing.of(distances)).mapToObj(j -> atoms[j]).toArray(float[][]::new);
  }
}
