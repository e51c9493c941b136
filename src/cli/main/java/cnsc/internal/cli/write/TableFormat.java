package cnsc.internal.cli.write;

import cnsc.spi.Choices;

/** A kind of output file. */
public enum TableFormat {
  CSV,
  TSV,
  ARFF,
  SPARSE_ARFF,
  MTX,
  NPY;

  /** Whether the format is a bare matrix, without names or text. */
  boolean holdsNumbersAlone() {
    return this == MTX || this == NPY;
  }

  @Override
  public String toString() {
    return Choices.word(this);
  }
}
