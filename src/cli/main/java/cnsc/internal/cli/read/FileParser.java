package cnsc.internal.cli.read;

import cnsc.internal.cli.cache.Cache;
import cnsc.internal.cli.cache.CacheWriter;
import cnsc.internal.cli.cache.Entries;
import cnsc.internal.cli.cache.Spool;
import cnsc.internal.cli.cache.Wanted;
import cnsc.internal.cli.image.Pictures;
import cnsc.internal.cli.input.Reading;
import cnsc.internal.cli.input.Reading.Format;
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
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** Takes a file through the reader of its format. */
public record FileParser(Path file, Reading options, Terminal terminal) {
  /** Returns what messages call a row's place in this file. */
  String into(CacheWriter writer) throws IOException {
    TenX.requireNoRun(file);
    Pictures pictures = Pictures.at(file);
    if (options.format == null && !pictures.files().isEmpty()) {
      pictures.read(options, writer, terminal);
      return "picture";
    }
    try (Entries entries = new Entries(options.tempDir)) {
      entries.keepListedZeros(writer.wanted().zeros() == Zeros.MISSING);
      Optional<String> binary = new BinaryFiles(file, options, terminal).read(entries, writer);
      String placeWord = binary.isPresent() ? binary.get() : readText(entries, writer);
      entries.repeats().ifPresent(terminal::tell);
      return placeWord;
    }
  }

  private String readText(Entries entries, CacheWriter writer) throws IOException {
    if (!Files.isDirectory(file)) {
      try (InputStream bytes = terminal.following("Reading", file)) {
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
          "--names-from names the attributes of a table that is turned: add --transpose.");
    }
    Transposition transposition = new Transposition(entries, options, terminal::tell);
    boolean keepsZeros = writer.wanted().zeros() == Zeros.MISSING;
    RowSink sink = turned ? transposition : writer;
    switch (format) {
      case ARFF -> Arff.read(bytes, options.encoding, turned, sink);
      case CSV, TSV ->
          new Delimited(records(bytes), options.dialect(writer.wanted().nominalNames()), 0, 0)
              .read(sink, terminal::tell);
      case GCT -> Gct.read(chunks(bytes), options, transposition, terminal::tell);
      case LIBSVM -> LibSvm.read(chunks(bytes), options, keepsZeros, sink, terminal::tell);
      case TRIPLETS -> {
        new Triplets(entries, options).read(records(bytes), writer, terminal::tell);
        return "row";
      }
      case MTX, DOCWORD -> {
        matrix(new MatrixMarket(chunks(bytes), entries, turned), format, entries, writer);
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

  private Records records(InputStream bytes) throws IOException {
    return Records.find(chunks(bytes), options.separator(file), options.dialect(), terminal::tell);
  }

  private void matrix(MatrixMarket reader, Format format, Entries entries, CacheWriter sink)
      throws IOException {
    MatrixMarket.Size size = format == Format.MTX ? reader.read() : reader.readDocword();
    sink.noteUnits(reader.units());
    int width = options.transpose ? size.rows() : size.columns();
    List<String> names =
        format == Format.DOCWORD && !options.transpose ? vocabulary(width) : List.of();
    entries.replay(
        new Header(width, names, new TreeMap<>(), Header.Listing.ENTRIES, Header.Aside.NONE),
        options.transpose ? size.columns() : size.rows(),
        row -> String.valueOf(row + 1),
        sink);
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
    Set<String> taken = new HashSet<>();
    List<String> names = new ArrayList<>();
    try (BufferedReader lines =
        new BufferedReader(Text.open(terminal.following("Reading", words), options.encoding))) {
      lines
          .lines()
          .filter(word -> !word.isBlank())
          .forEach(word -> names.add(Naming.unique(word.strip(), taken)));
    }
    if (names.size() != width) {
      throw Refusal.format(
          "it has %s words, and '%s' has %s: take both from one collection.",
          width, words, names.size());
    }
    return names;
  }

  /** Parses a file or a folder, and tells which columns are coded. */
  public Cache read(Wanted wanted) throws IOException {
    options.parseNumberMarks();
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
