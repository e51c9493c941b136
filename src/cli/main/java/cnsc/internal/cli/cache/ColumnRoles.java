package cnsc.internal.cli.cache;

import cnsc.Absent;
import cnsc.internal.cli.input.Reading;
import cnsc.internal.files.Header;
import cnsc.internal.files.PassedColumn;
import cnsc.spi.Matching;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.util.MathArrays;
import org.jspecify.annotations.Nullable;
import weka.core.Attribute;

/**
 * Which of a file's columns are coded, and which pass through.
 *
 * @param matching null if the rows are taken as they are, however wide they turn out
 * @param setAside the names of the numeric columns that are not coded, though nobody said so
 */
record ColumnRoles(
    List<String> names,
    @Nullable Matching matching,
    SortedMap<Integer, PassedColumn> passed,
    List<String> setAside) {
  static ColumnRoles of(Header header, Set<String> classes, Reading options, Wanted wanted) {
    for (String name : classes) {
      if (!header.names().contains(name)
          && header.texts().values().stream().noneMatch(text -> text.name().equals(name))) {
        throw new IllegalArgumentException("it has no column '" + name + "': check --class.");
      }
    }
    if (header.width() == 0 && !options.columns.isEmpty()) {
      throw new IllegalArgumentException(
          "its format does not say how many columns it has: leave out --columns.");
    }
    if (header.width() == 0) {
      return new ColumnRoles(
          List.of(),
          wanted.width() == 0
              ? null
              : new Matching(MathArrays.natural(wanted.width()), wanted.width()),
          header.texts(),
          List.of());
    }
    boolean named = !header.names().isEmpty();
    // A cell's label may have the name of a gene, which is then still coded.
    Set<String> numericClasses = new HashSet<>(classes);
    header.texts().values().forEach(text -> numericClasses.remove(text.name()));
    int[] offered =
        IntStream.range(0, header.width())
            .filter(ColumnRange.parse(options.columns, header.names(), header.width()))
            .filter(
                c ->
                    !header.texts().containsKey(c)
                        && !(named && numericClasses.contains(header.names().get(c))))
            .toArray();
    List<String> wantedNames = wanted.namesIn(header.names());
    Set<Integer> aside =
        options.columns.isEmpty() && wantedNames.isEmpty() && offered.length != wanted.width()
            ? header.aside().columns()
            : Set.of();
    int[] numeric = Arrays.stream(offered).filter(c -> !aside.contains(c)).toArray();
    List<String> made =
        wanted.makesIndicators() ? indicators(wantedNames, header, options) : List.of();
    if (numeric.length == 0 && made.isEmpty()) {
      throw new IllegalArgumentException(
          "it has no numeric column to code: check --separator, --columns and --class, or turn text"
              + " and labels into numbers first.");
    }
    List<String> names =
        named ? Arrays.stream(numeric).mapToObj(header.names()::get).toList() : List.of();
    Matching among =
        Matching.of(
            Stream.concat(names.stream(), made.stream()).toList(),
            numeric.length,
            wantedNames,
            wanted.width() == 0 ? numeric.length : wanted.width(),
            header.listing() == Header.Listing.ENTRIES_ALONE && wanted.absent() == Absent.ERROR
                ? Absent.ZERO
                : wanted.absent());
    Matching matching = among.from(numeric, header.width());
    return new ColumnRoles(
        named && !wantedNames.isEmpty() ? wantedNames : names,
        matching,
        passed(header, matching, column -> !options.dropRest || classes.contains(column)),
        aside.stream().sorted().map(header.names()::get).toList());
  }

  /** The columns of text, and those numeric ones of a table that are kept and not coded. */
  private static SortedMap<Integer, PassedColumn> passed(
      Header header, Matching matching, Predicate<String> kept) {
    SortedMap<Integer, PassedColumn> passed = new TreeMap<>(header.texts());
    for (int c = 0; c < header.names().size() && header.listing() == Header.Listing.CELLS; c++) {
      String name = header.names().get(c);
      if (matching.placeOf(c) < 0 && kept.test(name)) {
        passed.putIfAbsent(
            c,
            header.aside().columns().contains(c)
                ? new PassedColumn(name)
                : new PassedColumn(new Attribute(name)));
      }
    }
    return passed;
  }

  /** The wanted names that the file lacks, but that start with a passed column's name and =. */
  private static List<String> indicators(List<String> wanted, Header header, Reading options) {
    Set<String> present = new HashSet<>(header.names());
    Set<String> passed =
        new HashSet<>(
            options.dropRest || header.listing() != Header.Listing.CELLS ? Set.of() : present);
    wanted.forEach(passed::remove);
    header.texts().values().forEach(text -> passed.add(text.name()));
    return wanted.stream()
        .filter(
            name ->
                !present.contains(name)
                    && passed.stream().anyMatch(column -> name.startsWith(column + "=")))
        .toList();
  }
}
