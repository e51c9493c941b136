package cnsc.internal.task.classify;

import cnsc.internal.prepare.Block;

/**
 * A space and a kernel, and how they did.
 *
 * @param distances between the sample's rows
 * @param sharpness γ times their mean
 */
record KernelFit(
    Space space, Block rows, float[][] distances, double sharpness, double gamma, Ridge fit) {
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
    return HeldOut.areClearlyLower(heldOut().losses(), other.heldOut().losses());
  }
}
