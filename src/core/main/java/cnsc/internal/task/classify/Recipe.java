package cnsc.internal.task.classify;

import cnsc.Options.Scale;
import cnsc.internal.options.Setting;

/**
 * What the classifier chooses.
 *
 * @param atoms the most that a class gets
 */
public record Recipe(Scale scale, boolean roots, int atoms, double sparsity) {
  Recipe withScale(Scale other) {
    return new Recipe(other, roots, atoms, sparsity);
  }

  Recipe withRoots() {
    return new Recipe(scale, true, atoms, sparsity);
  }

  Recipe withAtoms(int other) {
    return new Recipe(scale, roots, other, sparsity);
  }

  Recipe withSparsity(double other) {
    return new Recipe(scale, roots, atoms, other);
  }

  @Override
  public String toString() {
    return "scale "
        + Setting.word(scale)
        + (roots ? " after square roots" : ", no square roots")
        + ", up to "
        + atoms
        + " atoms a class, sparsity "
        + sparsity;
  }
}
