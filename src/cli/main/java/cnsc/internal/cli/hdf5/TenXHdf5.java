package cnsc.internal.cli.hdf5;

import cnsc.internal.cli.cache.Entries;
import cnsc.internal.cli.cache.StoredMatrix;
import cnsc.internal.cli.input.Reading;
import cnsc.internal.cli.text.TenX;
import cnsc.internal.files.RowSink;
import cnsc.spi.Matching;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Reads the matrix of a Cell Ranger .h5 file. Version 2 has a group for each genome, and version 3
 * one group with all features. Both store genes by cells in compressed columns, which are our rows.
 */
final class TenXHdf5 {
  private static final String GENOMES = "features/genome";

  private TenXHdf5() {}

  /** Reads the cells' counts for a genome, or for all features if the name is empty. */
  static void read(Hdf5Node root, String genome, Entries entries, RowSink sink) throws IOException {
    Hdf5Node group = group(root, genome);
    double[] shape = group.get("shape").ofLength(2).numbers(0, 2);
    StoredMatrix matrix =
        Hdf5Matrices.sparse(group, (long) shape[1], (long) shape[0], false, entries);
    List<Hdf5Node> lists =
        group.has("features")
            ? Stream.of("id", "name", "feature_type").map(group.get("features")::get).toList()
            : List.of(group.get("genes"), group.get("gene_names"));
    List<List<String>> fields =
        lists.stream().map(list -> list.ofLength(matrix.columns()).texts()).toList();
    int[] chosen =
        genome.isEmpty() || root.has(genome)
            ? IntStream.range(0, matrix.columns()).toArray()
            : featuresOf(genome, group.get(GENOMES).ofLength(matrix.columns()).texts());
    List<String[]> features =
        Arrays.stream(chosen)
            .mapToObj(f -> fields.stream().map(field -> field.get(f)).toArray(String[]::new))
            .toList();
    List<String> barcodes = group.get("barcodes").ofLength(matrix.rows()).texts();
    withColumns(matrix, chosen)
        .into(TenX.header(features), cell -> column -> barcodes.get(cell), sink);
  }

  private static Hdf5Node group(Hdf5Node root, String genome) {
    List<String> matrices =
        root.names().stream()
            .filter(name -> root.has(name + "/barcodes") && root.has(name + "/indptr"))
            .toList();
    if (matrices.isEmpty()) {
      throw new IllegalArgumentException(
          "it is an HDF5 file with %s, where AnnData's X, obs and var or a 10x matrix are expected: save it as .h5ad."
              .formatted(root.contents()));
    }
    if (matrices.contains(genome)) {
      return root.get(genome);
    }
    Hdf5Node first = root.get(matrices.get(0));
    if (matrices.size() == 1 && (genome.isEmpty() || first.has(GENOMES))) {
      return first;
    }
    throw new IllegalArgumentException(
        "its 10x matrices are " + Reading.some(matrices) + ": name one with --layer.");
  }

  /** The features of a genome, and those that have none, such as antibodies. */
  private static int[] featuresOf(String genome, List<String> genomes) {
    if (!genomes.contains(genome)) {
      List<String> known = genomes.stream().filter(name -> !name.isEmpty()).distinct().toList();
      throw new IllegalArgumentException(
          "its genomes are " + Reading.some(known) + ": name one with --layer, or leave that out.");
    }
    return IntStream.range(0, genomes.size())
        .filter(f -> genomes.get(f).equals(genome) || genomes.get(f).isEmpty())
        .toArray();
  }

  /** Keeps some columns, given in ascending order, of a sparse matrix that is stored by rows. */
  private static StoredMatrix withColumns(StoredMatrix matrix, int[] columns) {
    int[] places = new int[matrix.columns()];
    Arrays.setAll(places, column -> Math.max(-1, Arrays.binarySearch(columns, column)));
    Matching choice = new Matching(places, columns.length);
    StoredMatrix.Lines all = matrix.lines();
    StoredMatrix.Lines rows =
        receiver ->
            all.forEach(
                (index, row) -> {
                  choice.apply(row);
                  receiver.accept(index, row);
                });
    return StoredMatrix.of(matrix.rows(), columns.length, rows);
  }
}
