package cnsc.internal.cli.text;

import cnsc.internal.cli.cache.CacheWriter;
import cnsc.internal.cli.cache.Entries;
import cnsc.internal.cli.input.Reading;
import cnsc.internal.files.DecimalMark;
import cnsc.internal.files.FormulaGuard;
import cnsc.internal.files.Header;
import cnsc.internal.files.Numbers;
import cnsc.internal.files.Records;
import cnsc.internal.files.Records.Line;
import cnsc.spi.Choices.Zeros;
import cnsc.spi.Refusal;
import cnsc.spi.Row;
import cnsc.spi.guess.ListedValues;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/**
 * Reads lines of a row's id, an attribute's id and a value. Ids are any text, and come in the order
 * of their first line.
 */
public final class Triplets {
  private static final String RATINGS_OR_COUNTS =
      "its values may be ratings or counts: give --zeros missing if an unlisted cell is unknown, or"
          + " --zeros observed if it is 0.";

  private final Entries entries;
  private final Reading options;
  private final Map<String, Integer> rows = new LinkedHashMap<>();
  private final Map<String, Integer> columns = new LinkedHashMap<>();
  private final ListedValues listed = new ListedValues();
  private String valueName = "";
  private String rowNames = "row";
  private boolean started;
  private DecimalMark decimalMark = DecimalMark.UNSTATED;
  private boolean hasMoreCells;

  public Triplets(Entries entries, Reading options) {
    this.entries = entries;
    this.options = options;
  }

  public void read(Records records, CacheWriter sink, Consumer<String> tell) throws IOException {
    decimalMark = records.layout().decimalMark();
    records.forEachLine(this::add);
    if (hasMoreCells) {
      tell.accept("The cells after each line's third are left out.");
    }
    Optional<ListedValues.Verdict> verdict =
        listed.judge(valueName, (long) rows.size() * columns.size());
    Zeros given = sink.wanted().zeros();
    entries.averageRepeats(
        given == Zeros.MISSING || verdict.filter(own -> own.zeros() == Zeros.MISSING).isPresent());
    if (given == null) {
      settleZeros(verdict.orElseThrow(() -> new Refusal(RATINGS_OR_COUNTS)), sink);
    }
    List<String> ids = List.copyOf(rows.keySet());
    List<String> names = List.copyOf(columns.keySet());
    Header header = Header.ofEntries(names, rowNames, Header.Listing.ENTRIES_ALONE);
    entries.matrix(ids.size(), names.size()).into(header, row -> column -> ids.get(row), sink);
  }

  private void settleZeros(ListedValues.Verdict verdict, CacheWriter sink) {
    boolean gaps = verdict.zeros() == Zeros.MISSING;
    entries.keepListedZeros(gaps);
    sink.noteZeros(verdict.zeros());
    sink.noteGuess(
        "unlisted cells are %s, because %s"
            .formatted(gaps ? "missing values" : "zeros", verdict.evidence()));
  }

  private void add(Line line) throws IOException {
    String[] cells = line.cells();
    if (cells.length < 3 || cells[0].isEmpty() || cells[1].isEmpty()) {
      throw Refusal.format(
          "line %s is not two ids and a value: correct it, check --separator, or use --skip for a"
              + " title and --comment for comments.",
          line.number());
    }
    boolean gap = Numbers.isGap(cells[2]) || options.missing.contains(cells[2]);
    boolean header =
        !started
            && !options.noHeader
            && (options.header || !(gap || Numbers.looksNumeric(cells[2])));
    started = true;
    int first = options.transpose ? 1 : 0;
    if (header) {
      requireRatingsThird(line);
      rowNames = FormulaGuard.remove(cells[first]);
      valueName = cells[2];
      return;
    }
    hasMoreCells |= !line.cell(3).isEmpty();
    double written = gap ? Double.NaN : value(line);
    double value = options.isGap(written) ? Double.NaN : Row.listed(written);
    listed.add(value);
    entries.add(place(rows, cells[first]), place(columns, cells[1 - first]), value);
  }

  /** Ids may be numbers, so only the header can show that the columns are in another order. */
  private static void requireRatingsThird(Line header) {
    int place =
        Stream.of(header.cells()).map(StringUtils::toRootLowerCase).toList().indexOf("rating");
    if (place >= 0 && place != 2) {
      throw Refusal.format(
          "line %s has the rating in column %s: put the columns in the order user, item, rating.",
          header.number(), place + 1);
    }
  }

  private double value(Line line) {
    String cell = line.cells()[2];
    try {
      return Numbers.parse(decimalMark.plain(cell));
    } catch (NumberFormatException e) {
      throw new IllegalArgumentException(
          "in line "
              + line.number()
              + ", '"
              + cell
              + "' is not a plain number: correct it, or check --decimal-comma and --missing.",
          e);
    }
  }

  private static int place(Map<String, Integer> ids, String id) {
    return ids.computeIfAbsent(FormulaGuard.remove(id), any -> ids.size());
  }
}
