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

  @Override
  public String toString() {
    return Choices.word(this);
  }
}
