package cnsc;

import cnsc.internal.host.Setting;

/** How codes become clusters. */
public enum Assignment {
  /** k-means on codes of unit length. */
  KMEANS,
  /** The atom with the largest code. */
  STRONGEST,
  /** k-means on the leading singular vectors of the normalised graph of rows and atoms. */
  SPECTRAL;

  @Override
  public String toString() {
    return Setting.word(this);
  }
}
