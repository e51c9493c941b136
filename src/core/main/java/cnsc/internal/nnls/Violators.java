package cnsc.internal.nnls;

/** Ranks the unknowns outside a support by how steeply the objective falls along them. */
final class Violators {
  private final int[] unknowns;
  private final float[] descents;

  Violators(int size) {
    unknowns = new int[size + 1];
    descents = new float[size + 1];
  }

  /** Ranks at most so many of the entries above the floor, and returns how many there are. */
  int find(float[] descent, float floor, int most) {
    int count = 0;
    float least = floor;
    for (int j = next(descent, 0, least); j < descent.length; j = next(descent, j + 1, least)) {
      int place = count;
      for (; place > 0 && descent[j] > descents[place - 1]; place--) {
        unknowns[place] = unknowns[place - 1];
        descents[place] = descents[place - 1];
      }
      unknowns[place] = j;
      descents[place] = descent[j];
      count = Math.min(most, count + 1);
      least = count == most ? descents[most - 1] : floor;
    }
    return count;
  }

  /** The unknown of a rank, from 0. */
  int get(int rank) {
    return unknowns[rank];
  }

  private static int next(float[] values, int from, float floor) {
    for (int j = from; j < values.length; j++) {
      if (values[j] > floor) {
        return j;
      }
    }
    return values.length;
  }
}
