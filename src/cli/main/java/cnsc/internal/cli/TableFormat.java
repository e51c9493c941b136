package cnsc.internal.cli;

import cnsc.spi.Choices;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import weka.core.Attribute;
import weka.core.Instances;

/** A kind of output file. */
enum TableFormat {
  CSV,
  TSV,
  ARFF,
  SPARSE_ARFF,
  MTX,
  NPY;

  /** The format that a file with this ending is read as. A name without an ending gets CSV. */
  static Optional<TableFormat> ofEnding(String ending) {
    return Optional.ofNullable(
        switch (ending) {
          case "", "csv" -> CSV;
          case "tsv", "tab", "txt" -> TSV;
          case "arff" -> ARFF;
          case "mtx" -> MTX;
          case "npy" -> NPY;
          default -> null;
        });
  }

  /** Whether the format is a bare matrix, without names or text. */
  boolean holdsNumbersAlone() {
    return this == MTX || this == NPY;
  }

  /**
   * All that stands above the rows. A bare matrix's header counts them, and is not written here.
   */
  String header(List<Attribute> columns) {
    return switch (this) {
      case CSV, TSV ->
          new RowsText(this)
              .add(
                  0,
                  new double[0],
                  columns.stream().<@Nullable String>map(Attribute::name).toList(),
                  1)
              .toString();
      case ARFF, SPARSE_ARFF -> new Instances("cnsc", new ArrayList<>(columns), 0).toString();
      case MTX, NPY -> "";
    };
  }

  @Override
  public String toString() {
    return Choices.word(this);
  }
}
