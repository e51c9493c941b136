package cnsc.internal.cli.hdf5;

import cnsc.internal.cli.cache.Entries;
import cnsc.internal.cli.cache.StoredMatrix;
import cnsc.internal.cli.text.TenX;
import cnsc.internal.files.RowSink;
import java.io.IOException;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Reads the matrix of a Cell Ranger .h5 file. Version 2 has a group for each genome, and version 3
 * one group with all features. Both store genes by cells in compressed columns, which are our rows.
 */
public final class TenXHdf5 {
  private TenXHdf5() {}

  public static void read(Hdf5Node group, Entries entries, RowSink sink) throws IOException {
    IntToDoubleFunction shape = group.get("shape").ofLength(2).numbers(new long[1], 2);
    StoredMatrix matrix =
        Hdf5Matrices.sparse(
            group, (long) shape.applyAsDouble(1), (long) shape.applyAsDouble(0), false, entries);
    List<Hdf5Node> lists =
        group.has("features")
            ? Stream.of("id", "name", "feature_type").map(group.get("features")::get).toList()
            : List.of(group.get("genes"), group.get("gene_names"));
    List<List<String>> fields =
        lists.stream().map(list -> list.ofLength(matrix.columns()).texts()).toList();
    List<String[]> features =
        IntStream.range(0, matrix.columns())
            .mapToObj(f -> fields.stream().map(field -> field.get(f)).toArray(String[]::new))
            .toList();
    List<String> barcodes = group.get("barcodes").ofLength(matrix.rows()).texts();
    matrix.into(TenX.header(features), cell -> column -> barcodes.get(cell), entries, sink);
  }
}
