package cnsc.internal.cli.read;

import cnsc.internal.cli.cache.Cache;
import cnsc.internal.cli.cache.CacheWriter;
import cnsc.internal.cli.cache.Entries;
import cnsc.internal.cli.cache.Spool;
import cnsc.internal.cli.cache.StoredMatrix;
import cnsc.internal.cli.cache.Wanted;
import cnsc.internal.cli.hdf5.Hdf5File;
import cnsc.internal.cli.image.Pictures;
import cnsc.internal.cli.input.Reading;
import cnsc.internal.cli.input.Reading.Format;
import cnsc.internal.cli.npy.Npy;
import cnsc.internal.cli.terminal.Terminal;
import cnsc.internal.cli.text.Gct;
import cnsc.internal.cli.text.LibSvm;
import cnsc.internal.cli.text.MatrixMarket;
import cnsc.internal.cli.text.TenX;
import cnsc.internal.cli.text.Transposition;
import cnsc.internal.cli.text.Triplets;
import cnsc.internal.files.Arff;
import cnsc.internal.files.Chunks;
import cnsc.internal.files.Delimited;
import cnsc.internal.files.Header;
import cnsc.internal.files.PassedColumn;
import cnsc.internal.files.Records;
import cnsc.internal.files.RowSink;
import cnsc.internal.files.Text;
import cnsc.internal.files.Unpacked;
import cnsc.spi.Choices.Zeros;
import cnsc.spi.Naming;
import cnsc.spi.Refusal;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** Takes a file through the reader of its format. */
public record FileParser(Path file, Reading options, Terminal terminal) {
  private static final String HDF5 = "\211HDF\r\n\32\n";

  /** Returns what messages call a row's place in this file. */
  private String into(CacheWriter writer) throws IOException {
    TenX.requireNoRun(file);
    Pictures pictures = Pictures.at(file);
    if (options.format == null && !pictures.files().isEmpty()) {
      pictures.read(options, writer, terminal);
      return "picture";
    }
    try (Spool waiting = new Spool(options.tempDir)) {
      Entries entries = new Entries(waiting);
      entries.keepListedZeros(writer.wanted().zeros() == Zeros.MISSING);
      String placeWord = byFirstBytes(entries, writer);
      entries.repeats().ifPresent(terminal::tell);
      return placeWord;
    }
  }

  /** HDF5 and NumPy files are known by their signatures, and NumPy's may be packed. */
  private String byFirstBytes(Entries entries, CacheWriter writer) throws IOException {
    String start = start(false);
    if (start.equals(HDF5)) {
      new Hdf5File(file, options, terminal).read(entries, writer);
      return "cell";
    }
    String name = file.toString().toLowerCase(Locale.ROOT);
    boolean npy = start(true).startsWith(Npy.SIGNATURE);
    if (!npy
        && options.format == null
        && Files.isRegularFile(file)
        && name.matches("(?s).*\\.(h5|h5ad|hdf5|npy)")) {
      throw Refusal.format(
          "%s, where the signature of %s is expected: unpack it, or copy it again.",
          start.isEmpty()
              ? "it is empty"
              : "it starts with '" + start.replaceAll("[^ -~]", "?") + "'",
          name.endsWith("npy") ? "NumPy" : "HDF5");
    }
    if (!options.layer.isEmpty() && Files.exists(file)) {
      throw new IllegalArgumentException(
          "only an .h5ad or .h5 file has layers: leave out --layer.");
    }
    if (npy) {
      Npy.read(file, options.transpose, entries, writer);
      return options.transpose ? "column" : "row";
    }
    return readText(entries, writer);
  }

  /**
   * The file's first eight bytes, as Latin-1. A pipe is not looked into, since its bytes could not
   * be read again.
   */
  private String start(boolean unpacked) throws IOException {
    if (!Files.isRegularFile(file) || !Files.isReadable(file)) {
      return "";
    }
    try (InputStream raw = Files.newInputStream(file);
        InputStream bytes = unpacked ? Unpacked.open(raw) : raw) {
      return new String(bytes.readNBytes(Long.BYTES), StandardCharsets.ISO_8859_1);
    }
  }

  private String readText(Entries entries, CacheWriter writer) throws IOException {
    if (!Files.isDirectory(file)) {
      try (InputStream bytes = terminal.following(file)) {
        return parse(bytes, entries, writer);
      }
    }
    if (options.transpose) {
      throw new IllegalArgumentException(
          "a 10x folder's cells are already read as rows: leave out --transpose.");
    }
    new TenX(options.encoding, terminal).read(file, entries, writer);
    return "cell";
  }

  private String parse(InputStream bytes, Entries entries, CacheWriter writer) throws IOException {
    Format format = options.format(file);
    boolean turned = options.transpose || format == Format.GCT;
    if (!options.namesFrom.isEmpty() && !turned) {
      throw new IllegalArgumentException(
          "--names-from names the attributes of a transposed table: add --transpose.");
    }
    Transposition transposition = new Transposition(entries, options, terminal::tell);
    boolean keepsZeros = writer.wanted().zeros() == Zeros.MISSING;
    RowSink sink = turned ? transposition : writer;
    switch (format) {
      case ARFF -> Arff.read(bytes, options.encoding, turned, sink);
      case CSV, TSV ->
          new Delimited(records(bytes, writer.wanted().nominalNames()), 0, 0)
              .read(sink, terminal::tell);
      case GCT -> Gct.read(chunks(bytes), options, transposition, terminal::tell);
      case LIBSVM -> LibSvm.read(chunks(bytes), options, keepsZeros, sink, terminal::tell);
      case TRIPLETS -> {
        new Triplets(entries, options).read(records(bytes, List.of()), writer, terminal::tell);
        return "row";
      }
      case MTX, DOCWORD -> {
        matrix(new MatrixMarket(chunks(bytes), entries, turned), format, writer);
        return turned ? "column" : "row";
      }
    }
    if (turned) {
      transposition.replay(writer);
    }
    return turned ? "column" : "line";
  }

  private Chunks chunks(InputStream bytes) throws IOException {
    return new Chunks(Text.open(bytes, options.encoding));
  }

  private Records records(InputStream bytes, List<String> texts) throws IOException {
    return Records.find(
        chunks(bytes), options.separator(file), options.dialect(texts), terminal::tell);
  }

  private void matrix(MatrixMarket reader, Format format, CacheWriter sink) throws IOException {
    StoredMatrix matrix = format == Format.MTX ? reader.read() : reader.readDocword();
    sink.noteUnits(reader.units());
    int width = matrix.columns();
    List<String> names =
        format == Format.DOCWORD && !options.transpose ? vocabulary(width) : List.of();
    Header header =
        new Header(width, names, new TreeMap<>(), Header.Listing.ENTRIES, Header.Aside.NONE);
    matrix.into(header, row -> column -> String.valueOf(row + 1), sink);
  }

  /** The file vocab.NAME.txt, if it lies beside docword.NAME.txt as UCI has it. */
  static Optional<Path> vocabularyBeside(Path file) {
    return Optional.of(String.valueOf(file.getFileName()))
        .filter(name -> name.startsWith("docword"))
        .map(name -> file.resolveSibling(Unpacked.name(name.replaceFirst("^docword", "vocab"))))
        .filter(Files::exists);
  }

  /** The words of a docword file, if it has a vocabulary. */
  private List<String> vocabulary(int width) throws IOException {
    Path words = vocabularyBeside(file).orElse(null);
    if (words == null) {
      return List.of();
    }
    try (BufferedReader text =
        new BufferedReader(Text.open(terminal.following(words), options.encoding))) {
      Set<String> taken = new HashSet<>();
      List<String> names =
          text.lines()
              .filter(word -> !word.isBlank())
              .map(word -> Naming.unique(word.strip(), taken))
              .toList();
      if (names.size() != width) {
        throw Refusal.format(
            "it has %s words, and '%s' has %s: take both from one collection.",
            width, words, names.size());
      }
      return names;
    }
  }

  /** Parses a file or a folder, and tells which columns are coded. */
  public Cache read(Wanted wanted) throws IOException {

    Spool spool = new Spool(options.tempDir);
    try {
      CacheWriter writer = new CacheWriter(spool, options, wanted);
      Cache cache = writer.finish(into(writer), terminal::tell);
      terminal.tell(describe(cache));
      return cache;
    } catch (IOException | UncheckedIOException | IllegalArgumentException e) {
      spool.close();
      throw Text.unreadable(file, e);
    }
  }

  private static String describe(Cache cache) {
    String coded = Reading.some(cache.names());
    String passed =
        Reading.some(cache.withoutCoded(cache.passed()).stream().map(PassedColumn::name).toList());
    return "Read %s rows. Coding %s columns%s."
            .formatted(cache.rows(), cache.width(), coded.isEmpty() ? "" : ": " + coded)
        + (passed.isEmpty() ? "" : " Passing through: " + passed + ".");
  }
}
