package cnsc.internal.files;

import cnsc.spi.Naming;
import cnsc.spi.Row;
import cnsc.spi.Spellings;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.nio.file.Path;
import java.text.ParseException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import weka.core.Attribute;
import weka.core.DenseInstance;
import weka.core.Instances;

/**
 * Reads delimited files as Weka's instances, under one header. A column is nominal if any file has
 * text in it. Its labels are in the order in which they first occur, as in Weka's own loader.
 */
final class CsvTables {
  /** For each column of text, the index of each label. */
  private final Map<String, Map<String, Integer>> labels = new HashMap<>();

  private final IntUnaryOperator classColumn;
  private final @Nullable Instances declared;

  /** A set, as a file may be parsed twice. */
  private final Set<String> warnings = new LinkedHashSet<>();

  /**
   * Prepares to read files that belong together.
   *
   * @param classColumn gives the place of the class among so many columns, or −1
   * @param declared a header whose attributes the columns take by name, if there is one
   */
  CsvTables(IntUnaryOperator classColumn, @Nullable Instances declared) {
    this.classColumn = classColumn;
    this.declared = declared;
    for (int a = 0; declared != null && a < declared.numAttributes(); a++) {
      if (declared.attribute(a).type() != Attribute.NUMERIC) {
        noteText(declared.attribute(a).name());
      }
    }
  }

  /** Numbers lose their spelling, so all is parsed again if text turns up among them. */
  Map<Path, Instances> read(List<Path> files, Consumer<String> warn) throws IOException {
    List<Table> tables = new ArrayList<>();
    for (Path file : files) {
      tables.add(new Table(file, TableFiles.reading(file, InputStream::readAllBytes)));
    }
    do {
      labels.values().forEach(Map::clear);
      for (Table table : tables) {
        table.parse();
      }
    } while (tables.stream().anyMatch(Table::tookTextForNumbers));
    Map<Path, Instances> read = new HashMap<>();
    tables.forEach(table -> read.put(table.file, table.instances()));
    warnings.forEach(warn);
    return read;
  }

  private Map<String, Integer> noteText(String column) {
    return labels.computeIfAbsent(column, name -> new LinkedHashMap<>());
  }

  /** One file. It holds the bytes, since a pipe could not be read again. */
  private final class Table implements RowSink {
    private final Path file;
    private final byte[] bytes;
    private final List<double[]> rows = new ArrayList<>();
    private Header header = new Header(0, List.of(), new TreeMap<>());
    private int classAt;

    Table(Path file, byte[] bytes) {
      this.file = file;
      this.bytes = bytes;
    }

    void parse() throws IOException {
      rows.clear();
      Dialect dialect = Dialect.unstated(List.copyOf(labels.keySet()), /* lenient= */ true);
      char usual = file.toString().matches("(?is).*\\.csv(\\.\\w+)?") ? ',' : '\t';
      try (Reader text = Text.open(new ByteArrayInputStream(bytes), TableFiles.CHARSET)) {
        new Delimited(Records.find(new Chunks(text), usual, dialect, this::warn), 0, 0)
            .read(this, this::warn);
      } catch (IOException | IllegalArgumentException e) {
        throw TableFiles.unreadable(file, e);
      }
    }

    private void warn(String message) {
      warnings.add("In '" + file + "': " + message.replace("Warning: ", ""));
    }

    @Override
    public void start(Header found) {
      header = found;
      classAt = classColumn.applyAsInt(found.width());
      found.texts().values().forEach(column -> noteText(column.name()));
    }

    @Override
    public Ready prepare(long line, double weight, Row values, Cells cells) {
      double[] row = values.toArray(header.width());
      Map<Integer, String> texts = new HashMap<>();
      for (int c = 0; c < row.length; c++) {
        String text = Double.isNaN(row[c]) || c == classAt ? cells.text(c) : null;
        if (text != null && (Double.isNaN(row[c]) || Numbers.hasLeadingZero(text))) {
          texts.put(c, text);
        }
      }
      return () -> {
        texts.forEach(
            (c, text) -> {
              Map<String, Integer> known = noteText(header.names().get(c));
              row[c] = known.computeIfAbsent(text, label -> known.size());
            });
        rows.add(row);
      };
    }

    boolean tookTextForNumbers() {
      return IntStream.range(0, header.width())
          .anyMatch(
              c -> labels.containsKey(header.names().get(c)) && !header.texts().containsKey(c));
    }

    Instances instances() {
      ArrayList<Attribute> attributes = new ArrayList<>();
      for (String name : header.names()) {
        Map<String, Integer> found = labels.get(name);
        int column = attributes.size();
        attributes.add(
            found == null
                ? new Attribute(name)
                : textAttribute(column, List.copyOf(found.keySet())));
      }
      String relation =
          Unpacked.name(String.valueOf(file.getFileName())).replaceFirst("\\.\\w+$", "");
      Instances data = new Instances(relation, attributes, rows.size());
      rows.forEach(row -> data.add(new DenseInstance(1, row)));
      return data;
    }

    /** Makes a column's attribute. If that is a declared one, the rows get its values. */
    private Attribute textAttribute(int column, List<String> found) {
      String name = header.names().get(column);
      Attribute given = declared == null ? null : declared.attribute(name);
      if (given == null || given.type() == Attribute.NUMERIC) {
        long numbers = found.stream().filter(Numbers::looksNumeric).count();
        Optional<String> odd = found.stream().filter(label -> !Numbers.isPlain(label)).findFirst();
        if (column != classAt && 2 * numbers > found.size() && odd.isPresent()) {
          warn(
              "The column '%s' is nominal, because '%s' is not a plain number."
                  .formatted(name, odd.get()));
        }
        return new Attribute(name, found);
      }
      Attribute attribute = given.isString() ? new Attribute(name, true) : given.copy(name);
      List<String> unknown = new ArrayList<>();
      for (double[] row : rows) {
        if (!Double.isNaN(row[column])) {
          String text = found.get((int) row[column]);
          row[column] = valueOf(text, attribute);
          if (Double.isNaN(row[column])) {
            unknown.add(text);
          }
        }
      }
      if (!unknown.isEmpty()) {
        warn(
            Naming.some(unknown)
                + " of the values of '"
                + name
                + "' do not suit the training data's header, and count as missing.");
      }
      return attribute;
    }
  }

  private static List<String> labels(Attribute nominal) {
    return IntStream.range(0, nominal.numValues()).mapToObj(nominal::value).toList();
  }

  /** The number that stands for some text, or NaN if the attribute has none. */
  private static double valueOf(String text, Attribute attribute) {
    try {
      if (attribute.isDate()) {
        return attribute.parseDate(text);
      }
      int index =
          attribute.isString() ? attribute.addStringValue(text) : attribute.indexOfValue(text);
      if (index < 0 && attribute.isNominal()) {
        index =
            attribute.indexOfValue(Spellings.labelsLike(List.of(text), labels(attribute)).get(0));
      }
      return index < 0 ? Double.NaN : index;
    } catch (ParseException e) {
      return Double.NaN;
    }
  }
}
