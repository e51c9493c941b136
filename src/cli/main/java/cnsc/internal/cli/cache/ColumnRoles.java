package cnsc.internal.cli.cache;

import cnsc.Absent;
import cnsc.Nominal;
import cnsc.Schema;
import cnsc.Schema.Attribute;
import cnsc.Schema.Role;
import cnsc.internal.cli.input.Reading;
import cnsc.internal.files.Header;
import cnsc.internal.files.PassedColumn;
import cnsc.internal.files.RowSink;
import cnsc.spi.Matching;
import cnsc.spi.Row;
import cnsc.spi.guess.CodedAttributes;
import cnsc.spi.guess.IdNumbers;
import cnsc.spi.guess.IdRule;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * Which of a file's columns are coded, and which pass through. The cache stores a row's coded
 * numbers, and behind them the indices of its labels, which become indicators once all are known.
 */
final class ColumnRoles {
  private static final String NOTHING_TO_CODE =
      "it has no numeric column to code: check --separator, --columns and --class, or code its"
          + " labels with --nominal code.";

  private final Header header;
  private final Wanted wanted;
  private final Schema model;

  /** The file's columns, in the roles that the header and the options give them. */
  private final List<Attribute> attributes;

  /** The positions of the numbers that are stored. */
  private final int[] numbers;

  private final SortedMap<Integer, LabelColumn> labels = new TreeMap<>();

  /** The numbers that only all rows can prove to be ids. Their texts are stored as well. */
  private final SortedMap<Integer, IdNumbers> suspects = new TreeMap<>();

  private final SortedMap<Integer, PassedColumn> passed;
  private final Matching storing;
  private final boolean keepsIds;

  /**
   * How stored rows are coded.
   *
   * @param matching turns them into the columns of its schema
   * @param labelled the passed columns, counted among those, whose labels are coded
   * @param unused the stored texts, counted among those, of numbers that are no ids after all
   * @param guesses the verdicts on the columns of ids
   */
  record Settled(
      Matching matching, Set<Integer> labelled, Set<Integer> unused, List<String> guesses) {}

  /** Takes a header of width 0 if a fit is to take the rows however wide they turn out. */
  ColumnRoles(Header header, Set<String> classes, Reading options, Wanted wanted) {
    this.header = header;
    this.wanted = wanted;
    model = wanted.schemaFor(header.names());
    attributes = offered(classes, options);
    Matching found = isFit() ? null : Matching.of(Schema.of(attributes), model, absent());
    int[] places = new int[header.width()];
    int count = 0;
    for (int c = 0; c < places.length; c++) {
      Attribute attribute = attributes.get(c);
      boolean used = found == null ? attribute.isCoded() : found.uses(c);
      // Numbers that are a model's labels are read as they are written, where the format has text.
      boolean number = found == null ? !attribute.isNominal() : found.placeOf(c) >= 0 || !isTable();
      number &= attribute.kind() != Schema.Kind.DATE;
      places[c] = used && number ? count++ : -1;
      if (used && !number) {
        labels.put(c, new LabelColumn(attribute, header.texts().get(c), isFit()));
      }
    }
    if (count + labels.size() == 0 && header.width() > 0) {
      throw new IllegalArgumentException(NOTHING_TO_CODE);
    }
    numbers = IntStream.range(0, places.length).filter(c -> places[c] >= 0).toArray();
    storing = new Matching(places, count + labels.size());
    passed = new TreeMap<>(header.texts());
    for (int c = 0; c < header.names().size() && isTable(); c++) {
      String name = header.names().get(c);
      if (places[c] < 0 && (!options.dropRest || classes.contains(name) || labels.containsKey(c))) {
        boolean aside = header.aside().columns().contains(c);
        passed.putIfAbsent(
            c, aside ? new PassedColumn(name) : new PassedColumn(new weka.core.Attribute(name)));
      }
    }
    keepsIds = !options.dropRest;
    for (int c : header.aside().sure() ? Set.<Integer>of() : header.aside().columns()) {
      String name = header.names().get(c);
      if (isFit()
          ? places[c] >= 0 && options.columns.isEmpty() && wanted.ids().suspects(name, c)
          : attributes.get(c).role() == Role.ID && !IdRule.isIdName(name)) {
        suspects.put(c, new IdNumbers());
        passed.put(c, new PassedColumn(name));
      }
    }
  }

  private List<Attribute> offered(Set<String> classes, Reading options) {
    IntPredicate inRange = ColumnRange.parse(options.columns, header.names(), header.width());
    Predicate<String> excluded = NamePatterns.anyOf(options.excluded, header.names(), isFit());
    // A cell's label may have the name of a gene, which is then still coded.
    Set<String> ownClasses = new HashSet<>(classes);
    header.texts().headMap(0).values().forEach(text -> ownClasses.remove(text.name()));
    Attribute unnamed = Attribute.number("");
    List<Attribute> all = new ArrayList<>();
    for (int c = 0; c < header.width(); c++) {
      Attribute attribute =
          header.names().isEmpty() && !header.texts().containsKey(c) ? unnamed : describe(c);
      boolean offered =
          (inRange.test(c) && !excluded.test(attribute.name()))
              || (attribute.isNominal() && !isFit());
      boolean isClass = ownClasses.contains(attribute.name());
      Role uncoded = isClass && isFit() ? Role.CLASS : Role.PASSED;
      all.add(offered && !isClass ? attribute : attribute.as(uncoded));
    }
    if (options.columns.isEmpty() && !model.hasNames()) {
      // A model without names has no room for ids. Those with the name of ids are the likelier.
      Header.Aside aside = header.aside();
      setAside(all, c -> aside.sure() || (!isFit() && IdRule.isIdName(all.get(c).name())));
      setAside(all, c -> !isFit());
    }
    // Unasked, a fit codes labels only where it has nothing else, and is told which is the class.
    boolean onlyLabels = all.stream().noneMatch(this::isMeasurement) && !classes.isEmpty();
    if (isFit() && (wanted.nominal() == null ? !onlyLabels : wanted.nominal() == Nominal.PASS)) {
      all.replaceAll(own -> own.isNominal() && own.isCoded() ? own.as(Role.PASSED) : own);
    }
    return wanted.coded().apply(Schema.of(all)).attributes().subList(0, all.size());
  }

  /** Takes some of the columns that the header sets aside for ids, unless the model needs all. */
  private void setAside(List<Attribute> all, IntPredicate chosen) {
    if (codedNumbers(all) != model.width()) {
      header.aside().columns().stream()
          .filter(c -> all.get(c).isCoded() && chosen.test(c))
          .forEach(c -> all.set(c, all.get(c).as(Role.ID)));
    }
  }

  private boolean isMeasurement(Attribute attribute) {
    return attribute.isCoded()
        && !attribute.isNominal()
        && !(!header.aside().sure() && IdRule.isIdName(attribute.name()));
  }

  private static long codedNumbers(List<Attribute> all) {
    return all.stream().filter(attribute -> attribute.isCoded() && !attribute.isNominal()).count();
  }

  /** A column of text is nominal, unless the file declares it otherwise and no model wants it. */
  private Attribute describe(int column) {
    PassedColumn text = header.texts().get(column);
    String name = header.names().isEmpty() ? "" : header.names().get(column);
    if (text == null) {
      return Attribute.number(name);
    }
    weka.core.Attribute declared = text.attribute();
    if (wanted.predicts() ? declared.isDate() : model.codesDate(name)) {
      return Attribute.date(name).as(Role.CODED);
    }
    if (declared.isDate()) {
      return Attribute.date(name);
    }
    if (name.isEmpty() || !isTable() || (declared.isString() && isFit())) {
      return Attribute.text(name);
    }
    return Attribute.nominal(
        name, IntStream.range(0, declared.numValues()).mapToObj(declared::value).toList());
  }

  private boolean isFit() {
    return wanted.schemas().isEmpty();
  }

  private boolean isTable() {
    return header.listing() == Header.Listing.CELLS;
  }

  private Absent absent() {
    return header.listing() == Header.Listing.ENTRIES_ALONE && wanted.absent() == Absent.ERROR
        ? Absent.ZERO
        : wanted.absent();
  }

  /** The columns of text, and those numeric ones of a table that are kept and not coded. */
  SortedMap<Integer, PassedColumn> passed() {
    return passed;
  }

  /** The names of the numeric columns that are not coded, though nobody said so. */
  List<String> setAside() {
    return attributes.stream().filter(own -> own.role() == Role.ID).map(Attribute::name).toList();
  }

  /** The number of named columns that are neither stored nor set aside by their format. */
  long unknown() {
    return IntStream.range(0, header.names().size())
        .filter(c -> storing.placeOf(c) < 0 && !header.aside().columns().contains(c))
        .count();
  }

  /** Turns a row of the file into the one that is stored. */
  void store(Row row, RowSink.Cells cells) {
    if (header.width() == 0) {
      // Until the file's width is known, a row must list its columns.
      row.compact(Integer.MAX_VALUE);
      return;
    }
    suspects.forEach((c, numbers) -> numbers.add(row.valueIn(c)));
    storing.apply(row);
    row.compact(storing.width());
    int place = numbers.length;
    for (Map.Entry<Integer, LabelColumn> column : labels.entrySet()) {
      row.append(place++, column.getValue().cell(cells.text(column.getKey())));
    }
  }

  /**
   * Settles the coding, once all rows have shown their labels.
   *
   * @param codesLabels false where zeros are missing, as an indicator could then not say no
   */
  Settled settle(long rows, boolean codesLabels) {
    List<Attribute> file = new ArrayList<>(attributes);
    List<String> guesses = new ArrayList<>();
    CodedAttributes.textNote(file).filter(any -> wanted.predicts()).ifPresent(guesses::add);
    Set<Integer> unused = new HashSet<>();
    for (Map.Entry<Integer, IdNumbers> suspect : suspects.entrySet()) {
      int c = suspect.getKey();
      Optional<String> ids = wanted.ids().judge(header.names().get(c), c, suspect.getValue());
      ids.ifPresent(guesses::add);
      file.set(c, file.get(c).as(ids.isPresent() ? Role.ID : Role.CODED));
      if (ids.isEmpty() || !keepsIds) {
        unused.add(passed.headMap(c).size());
      }
    }
    if (!isFit() && !suspects.isEmpty()) {
      // This refuses a file whose spare column is a measurement.
      Matching.of(Schema.of(file), model, absent());
    }
    List<Attribute> stored = new ArrayList<>(IntStream.of(numbers).mapToObj(file::get).toList());
    Set<String> names = labels.isEmpty() ? Set.of() : new HashSet<>(header.names());
    List<Integer> kept = Cache.without(unused, List.copyOf(passed.keySet()));
    Set<Integer> labelled = new HashSet<>();
    labels.forEach(
        (c, column) -> {
          Role role = Role.CODED;
          if (isFit()) {
            Optional<String> ids = column.ids(wanted.ids(), rows).filter(any -> codesLabels);
            ids.ifPresent(guesses::add);
            role = ids.isPresent() ? Role.ID : codesLabels ? column.role(names) : Role.PASSED;
          }
          file.set(c, isFit() ? column.attribute().as(role) : column.attribute());
          stored.add(file.get(c));
          if (role == Role.CODED) {
            labelled.add(kept.indexOf(c));
          }
        });
    if (isFit() && stored.stream().noneMatch(Attribute::isCoded)) {
      throw new IllegalArgumentException(
          "it has no numeric column to code but ids, and no labels but ids or free text: check"
              + " --separator, --ids and --nominal.");
    }
    Schema schema =
        model.hasNames() && !header.names().isEmpty()
            ? model
            : Matching.of(wanted.coded().apply(Schema.of(isFit() ? file : stored))).schema();
    return new Settled(
        Matching.of(Schema.of(stored), schema, isFit() ? Absent.ZERO : absent()),
        labelled,
        unused,
        guesses);
  }
}
