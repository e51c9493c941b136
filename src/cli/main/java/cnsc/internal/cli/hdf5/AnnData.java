package cnsc.internal.cli.hdf5;

import cnsc.internal.cli.cache.Entries;
import cnsc.internal.cli.cache.StoredMatrix;
import cnsc.internal.cli.input.Reading;
import cnsc.internal.cli.terminal.Terminal;
import cnsc.internal.cli.text.TenX;
import cnsc.internal.files.Header;
import cnsc.internal.files.PassedColumn;
import cnsc.internal.files.RowSink;
import cnsc.spi.Naming;
import cnsc.spi.Refusal;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads an .h5ad file: one matrix of cells by genes, the genes' names and the cells' labels. */
record AnnData(Hdf5Node root, Reading options, Terminal terminal) {
  void read(Entries entries, RowSink sink) throws IOException {
    Map<String, Hdf5Node> layers = layers();
    String chosen = options.layer.isEmpty() ? "X" : options.layer;
    Hdf5Node stored = layers.remove(chosen.equals("raw/X") ? "raw" : chosen);
    String others = String.join(", ", layers.keySet());
    if (stored == null) {
      String remedy = layers.isEmpty() ? ", nor any other" : ": give --layer one of " + others;
      throw Refusal.format("it has no matrix '%s'%s.", chosen, remedy);
    }
    StoredMatrix matrix = matrix(stored, entries);
    Hdf5Node genes =
        root.get(
            switch (stored.path()) {
              case "/raw/X" -> "raw/var";
              case "/raw.X" -> "raw.var";
              default -> "var";
            });
    Header header = TenX.header(features(new AnnDataTable(root, genes, matrix.columns())));
    AnnDataTable cells = new AnnDataTable(root, root.get("obs"), matrix.rows());
    List<AnnDataTable.Column> passed = new ArrayList<>(List.of(cells.index()));
    cells
        .columns()
        .filter(column -> column.isLabel() || options.classes.contains(column.name()))
        .forEach(passed::add);
    SortedMap<Integer, PassedColumn> texts = new TreeMap<>();
    Set<String> taken = new HashSet<>(header.names());
    // A column that --class names keeps its name, even if a gene has the same.
    taken.removeAll(options.classes);
    for (int t = 0; t < passed.size(); t++) {
      texts.put(
          t - passed.size(), passed.get(t).passedAs(Naming.unique(passed.get(t).name(), taken)));
    }
    matrix.into(
        new Header(header.width(), header.names(), texts, header.listing(), header.aside()),
        cell -> column -> passed.get(column + passed.size()).values().get(cell),
        sink);
    if (options.layer.isEmpty() && !layers.isEmpty()) {
      terminal.tell("Took the matrix X. --layer chooses another: " + others + ".");
    }
  }

  /** The matrices by name. A layer whose own name means another matrix goes by layers/NAME. */
  private Map<String, Hdf5Node> layers() {
    Map<String, Hdf5Node> layers = new LinkedHashMap<>();
    root.find("X").ifPresent(matrix -> layers.put("X", matrix));
    root.find("raw.X").or(() -> root.find("raw/X")).ifPresent(matrix -> layers.put("raw", matrix));
    for (String name : root.find("layers").map(Hdf5Node::names).orElse(List.of())) {
      boolean taken = name.equals("X") || layers.containsKey(name);
      layers.put(taken ? "layers/" + name : name, root.get("layers/" + name));
    }
    return layers;
  }

  /** The attributes that start with h5sparse are those of anndata before 0.7. */
  private static StoredMatrix matrix(Hdf5Node stored, Entries entries) {
    if (!stored.isGroup()) {
      return Hdf5Matrices.dense(stored);
    }
    String encoding = String.join(" ", stored.attribute("encoding-type", "h5sparse_format"));
    if (!encoding.matches("cs[rc](_matrix)?")) {
      throw stored.unexpected("the encoding '" + encoding + "'", "csr_matrix or csc_matrix");
    }
    List<String> shape = stored.attribute("shape", "h5sparse_shape");
    if (!String.join(" ", shape).matches("\\d{1,18} \\d{1,18}")) {
      throw stored.unexpected("the shape " + shape, "two lengths");
    }
    return Hdf5Matrices.sparse(
        stored,
        Long.parseLong(shape.get(0)),
        Long.parseLong(shape.get(1)),
        encoding.startsWith("csc"),
        entries);
  }

  /** Each gene's id, name and kind, from the columns in which Scanpy keeps those of a 10x file. */
  private static List<String[]> features(AnnDataTable genes) {
    List<@Nullable String> names = genes.index().values();
    Optional<AnnDataTable.Column> ids = genes.column("gene_ids");
    Optional<AnnDataTable.Column> kinds = genes.column("feature_types");
    return IntStream.range(0, names.size())
        .mapToObj(
            g ->
                new String[] {
                  ids.map(column -> column.values().get(g)).orElse(String.valueOf(g + 1)),
                  Objects.toString(names.get(g), ""),
                  kinds.map(column -> column.values().get(g)).orElse("")
                })
        .toList();
  }
}
