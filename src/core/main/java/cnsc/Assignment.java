package cnsc;

import cnsc.spi.Choices;

/** How codes become clusters. */
public enum Assignment {
  /** k-means on codes of unit length. */
  KMEANS,
  /** The atom with the largest code. */
  STRONGEST,
  /** k-means on the leading singular vectors of the normalised graph of rows and atoms. */
  SPECTRAL,
  /**
   * Spectral clustering on a large dictionary, with the squared codes as edges. It follows clusters
   * of any shape.
   */
  GRAPH,
  /**
   * Spectral clustering of the graph that joins each row to the rows with the nearest codes on a
   * large dictionary.
   */
  NEIGHBOURS,
  /**
   * A mixture of the scaled rows, with Gaussian numbers and discrete labels, whose log odds are
   * then computed from the codes.
   */
  MIXTURE,
  /**
   * MIXTURE, NEIGHBOURS or KMEANS, by how well each keeps neighbouring rows together. The scale,
   * atoms and sparsity are chosen from the data too, unless they are given.
   */
  AUTO;

  @Override
  public String toString() {
    return Choices.word(this);
  }
}
