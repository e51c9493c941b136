package cnsc.internal.task.classify;

import cnsc.internal.prepare.Block;

/**
 * A space and a kernel, and how they did.
 *
 * @param distances between the sample's rows
 */
record KernelFit(Space space, Block rows, float[][] distances, double gamma, Ridge fit) {
  /** A difference of so many standard errors arises by chance about once in forty. */
  static final double CLEAR = 2;

  HeldOut heldOut() {
    return fit.heldOut();
  }

  double loss() {
    return heldOut().loss();
  }

  /** This fit, unless another is clearly better, so that chance does not decide between them. */
  KernelFit unlessBeatenBy(KernelFit other) {
    return other.clearlyBeats(this) ? other : this;
  }

  boolean clearlyBeats(KernelFit other) {
    return heldOut().leadOver(other.heldOut()) > CLEAR;
  }
}
