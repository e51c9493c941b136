package cnsc.elki;

import cnsc.Model;
import elki.data.LabelList;
import elki.data.NumberVector;
import elki.data.SparseFloatVector;
import elki.data.type.SimpleTypeInformation;
import elki.datasource.parser.SparseNumberVectorLabelParser;
import elki.datasource.parser.TermFrequencyParser;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * What ELKI hands to the add-on, and what can be told of its attributes.
 *
 * @param labels ELKI's columns of lists of labels
 * @param besideLabels whether the file may have had labels among its numbers
 */
record Data(
    Input input, List<VectorColumn> columns, List<List<LabelList>> labels, boolean besideLabels) {
  /** One of ELKI's columns, of any type. */
  record Column(SimpleTypeInformation<?> type, List<?> values) {
    boolean holds(Class<?> kind) {
      return kind.isAssignableFrom(type.getRestrictionClass());
    }

    <T> List<T> as(Class<T> kind) {
      return values.stream().map(kind::cast).toList();
    }
  }

  static Data of(Input input, List<Column> all) {
    return new Data(
        input,
        all.stream()
            .filter(c -> c.holds(NumberVector.class))
            .map(c -> new VectorColumn(c.type(), c.as(NumberVector.class)))
            .toList(),
        all.stream().filter(c -> c.holds(LabelList.class)).map(c -> c.as(LabelList.class)).toList(),
        all.stream().anyMatch(c -> !c.holds(NumberVector.class) && shiftsNames(c.type())));
  }

  /**
   * Whether a column other than vectors may have shifted their names. ARFF's class and id do not,
   * unless they part the vectors, and only they have a name of their own.
   */
  private static boolean shiftsNames(SimpleTypeInformation<?> type) {
    return type.getLabel() == null || type.getRestrictionClass() == LabelList.class;
  }

  /** Whether the vectors keep a file's own indices, and so state no width. */
  boolean isSparseText() {
    return columns.size() == 1
        && (columns.get(0).type().getRestrictionClass() == SparseFloatVector.class
            || (columns.get(0).isSparse() && input.isParsedBy(SparseNumberVectorLabelParser.class))
            || isTerms());
  }

  /** Whether the vectors count words, which ELKI numbers from 0 as it meets them. */
  boolean isTerms() {
    return columns.size() == 1
        && columns.get(0).isSparse()
        && input.isParsedBy(TermFrequencyParser.class);
  }

  int size() {
    return columns.isEmpty() ? labels.get(0).size() : columns.get(0).vectors().size();
  }

  /** Each column of labels by its name in the file's header, with its label in each row. */
  Map<String, List<String>> namedLabels() throws IOException {
    List<String> names = Header.of(input).map(header -> header.labelsLeft(input)).orElse(List.of());
    Map<String, List<String>> named = new LinkedHashMap<>();
    names.forEach(name -> named.put(name, new ArrayList<>()));
    for (int i = 0; i < size(); i++) {
      List<String> own = new ArrayList<>();
      for (List<LabelList> column : labels) {
        LabelList list = column.get(i);
        IntStream.range(0, list == null ? 0 : list.size()).forEach(t -> own.add(list.get(t)));
      }
      if (own.size() != named.size()) {
        throw new IllegalArgumentException(
            "Row %s has %s labels, and the header names %s: to code labels, give -dbc.in a file with a distinct name for each column, and ? for a missing label."
                .formatted(i + 1, own.size(), named.size()));
      }
      named.values().forEach(column -> column.add(own.remove(0)));
    }
    return named;
  }

  /** The names as ELKI gives them, right or wrong. */
  List<String> reportedNames() {
    return columns.stream().flatMap(column -> column.names().stream()).toList();
  }

  /** The attributes' true names; none if they have none, or if these cannot be known. */
  List<String> names() throws IOException {
    List<String> reported = reportedNames();
    if (columns.size() == 1 && columns.get(0).type() instanceof FilteredType) {
      return reported;
    }
    if (isSparseText() && !isTerms()) {
      return List.of();
    }
    Optional<Header> header = Header.of(input);
    List<String> names;
    if (header.isEmpty()) {
      names = besideLabels || columns.size() > 1 ? List.of() : reported;
    } else {
      boolean ofFile =
          reported.isEmpty()
              ? isTerms() || !input.isFiltered()
              : Set.copyOf(header.get().all()).containsAll(reported);
      names = ofFile ? header.get().numeric() : reported;
    }
    int width = columns.stream().mapToInt(VectorColumn::dimensions).sum();
    return names.size() == width && Set.copyOf(names).size() == width ? names : List.of();
  }

  /** The names by which a model is applied. ELKI's own stand if they are just the model's. */
  List<String> namesFor(Model model) throws IOException {
    List<String> names = names();
    List<String> reported = reportedNames();
    boolean asFitted =
        model.hasNames()
            && (names.isEmpty()
                ? Set.copyOf(reported).equals(Set.copyOf(model.attributeNames()))
                : reported.equals(model.attributeNames()));
    return asFitted ? reported : names;
  }
}
