package cnsc.internal.cli.text;

import cnsc.internal.cli.cache.Entries;
import cnsc.internal.cli.cache.StoredMatrix;
import cnsc.internal.cli.terminal.Terminal;
import cnsc.internal.files.Chunks;
import cnsc.internal.files.Dialect;
import cnsc.internal.files.Header;
import cnsc.internal.files.Layout;
import cnsc.internal.files.Records;
import cnsc.internal.files.RowSink;
import cnsc.internal.files.Text;
import cnsc.internal.files.Unpacked;
import cnsc.spi.Naming;
import cnsc.spi.Refusal;
import java.io.IOException;
import java.io.Reader;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Reads the folder that 10x Genomics' Cell Ranger writes. Cells become rows, and genes attributes.
 */
public record TenX(Charset encoding, Terminal terminal) {
  /**
   * What Cell Ranger and the files made from its output call the kind of feature that genes are.
   */
  private static final Pattern GENES = Pattern.compile("(?i)gene[ _.-]?expression|gex|rna");

  /**
   * A folder's data files, each packed and unpacked, as a new one would be read in place of the
   * other.
   */
  public static List<Path> files(Path given) throws IOException {
    return listSample(given).stream()
        .map(file -> Unpacked.name(file.toString()))
        .filter(
            name ->
                name.matches("(?s).*((features|genes|barcodes)\\.tsv|peaks\\.bed|matrix\\.mtx)"))
        .flatMap(name -> Stream.of("", ".gz", ".bz2", ".xz").map(ending -> Path.of(name + ending)))
        .toList();
  }

  public void read(Path given, Entries entries, RowSink sink) throws IOException {
    List<Path> files = listSample(given);
    List<String[]> features = features(files);
    List<String[]> barcodes = table(find(files, "barcodes\\.tsv", "barcodes.tsv"), 1);
    StoredMatrix cells;
    try (Reader text =
        Text.open(terminal.following(find(files, "matrix\\.mtx", "matrix.mtx")), encoding)) {
      cells = new MatrixMarket(new Chunks(text), entries, true).read();
    }
    if (cells.columns() != features.size() || cells.rows() != barcodes.size()) {
      throw Refusal.format(
          "its matrix is %s by %s, for %s genes and %s barcodes: take all three files from one"
              + " run.",
          cells.columns(), cells.rows(), features.size(), barcodes.size());
    }
    cells.into(header(features), cell -> column -> barcodes.get(cell)[0], sink);
  }

  /** Takes each feature's id and, as far as they are known, its symbol and its kind. */
  public static Header header(List<String[]> features) {
    return Header.ofEntries(names(features), "barcode", Header.Listing.ENTRIES)
        .with(besideGenes(features));
  }

  /** Antibodies, guides and peaks count other things than genes do, and would drown them. */
  private static Header.Aside besideGenes(List<String[]> features) {
    Set<Integer> others =
        IntStream.range(0, features.size())
            .filter(f -> features.get(f).length > 2 && !GENES.matcher(features.get(f)[2]).matches())
            .boxed()
            .collect(Collectors.toSet());
    return others.size() == features.size()
        ? Header.Aside.NONE
        : new Header.Aside(others, "other features than genes");
  }

  /** Names each gene by its symbol, followed by its id if other genes share that symbol. */
  private static List<String> names(List<String[]> features) {
    Function<String[], String> symbol =
        feature -> feature[feature.length > 1 && !feature[1].isEmpty() ? 1 : 0];
    Map<String, Long> counts =
        features.stream().collect(Collectors.groupingBy(symbol, Collectors.counting()));
    Set<String> taken = new HashSet<>();
    List<String> names = new ArrayList<>();
    for (String[] feature : features) {
      String name = symbol.apply(feature);
      names.add(
          Naming.unique(counts.getOrDefault(name, 0L) > 1 ? name + "_" + feature[0] : name, taken));
    }
    return names;
  }

  /**
   * Cell Ranger ATAC lists peaks in place of genes. They are named as its HDF5 files name them:
   * chr1:100-200.
   */
  private List<String[]> features(List<Path> files) throws IOException {
    String genes = "(features|genes)\\.tsv";
    String peaks = "peaks\\.bed";
    if (!matching(files, genes).isEmpty() || matching(files, peaks).isEmpty()) {
      return table(find(files, genes, "features.tsv, genes.tsv or peaks.bed"), 2);
    }
    return table(find(files, peaks, "peaks.bed"), 3).stream()
        .map(
            peak ->
                new String[] {peak.length < 3 ? peak[0] : peak[0] + ":" + peak[1] + "-" + peak[2]})
        .toList();
  }

  private List<String[]> table(Path file, int width) throws IOException {
    List<String[]> lines = new ArrayList<>();
    try (Reader text = Text.open(terminal.following(file), encoding)) {
      new Records(new Chunks(text), Layout.fixed('\t', width), Dialect.DEFAULT)
          .forEachLine(line -> lines.add(line.cells()));
    }
    return lines;
  }

  /**
   * Refuses the whole output of a run of Cell Ranger or Space Ranger, whose pictures are no data.
   */
  public static void requireNoRun(Path given) throws IOException {
    if (!Files.isDirectory(given) || !files(given).isEmpty()) {
      return;
    }
    List<Path> matrices = matching(list(given), "_bc_matri(x|ces)(\\w*\\.h5)?");
    if (!matrices.isEmpty() || Files.exists(given.resolve("spatial/scalefactors_json.json"))) {
      throw Refusal.format(
          "it is the whole output of a 10x run: give its matrix, such as '%s'.",
          matrices.isEmpty() ? given.resolve("filtered_feature_bc_matrix.h5") : matrices.get(0));
    }
  }

  /** The old layout has a folder for each genome. */
  private static List<Path> listSample(Path given) throws IOException {
    List<Path> files = list(given);
    return files.size() == 1 && Files.isDirectory(files.get(0)) ? list(files.get(0)) : files;
  }

  /** What a folder holds, in order, without hidden files. */
  public static List<Path> list(Path folder) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files
          .filter(file -> !String.valueOf(file.getFileName()).startsWith("."))
          .sorted()
          .toList();
    }
  }

  /** Archives put a sample's name in front. Of a file and its packed copy, the first is taken. */
  private static Path find(List<Path> files, String pattern, String name) {
    List<Path> found = matching(files, pattern);
    if (found.stream().map(file -> Unpacked.name(file.toString())).distinct().count() != 1) {
      throw Refusal.format(
          "it is a folder with %s%s: give a file, the 10x folder of one sample, or a folder of PNG"
              + " or JPEG pictures.",
          found.isEmpty() ? "no " : "more than one ", name);
    }
    return found.get(0);
  }

  private static List<Path> matching(List<Path> files, String pattern) {
    return files.stream()
        .filter(file -> Unpacked.name(file.toString()).matches("(?s).*" + pattern))
        .toList();
  }
}
