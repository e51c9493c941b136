package cnsc.elki;

import elki.datasource.filter.typeconversions.ClassLabelFilter;
import elki.datasource.parser.ArffParser;
import elki.datasource.parser.CSVReaderFormat;
import elki.datasource.parser.NumberVectorLabelParser;
import elki.datasource.parser.TermFrequencyParser;
import elki.utilities.io.FileUtil;
import elki.utilities.io.TokenizedReader;
import elki.utilities.io.Tokenizer;
import elki.utilities.optionhandling.OptionID;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The names in the input file's header, read again by the parser's own rules. ELKI 0.8.0 hands out
 * the wrong names wherever a label stands before a number, and none for the words of a file of
 * terms.
 *
 * @param all every column's name
 * @param numeric the names of the columns that become vectors; none if the header fits no row
 * @param labels the names of the columns that become lists of labels
 */
record Header(List<String> all, List<String> numeric, List<String> labels) {
  /**
   * Reads the input's header. The result is empty if there is no file to read again, or its parser
   * reads no names.
   */
  static Optional<Header> of(Input input) throws IOException {
    Optional<Path> file = input.file();
    boolean arff = input.isParsedBy(ArffParser.class);
    if (file.isEmpty() || !(arff || input.isParsedBy(NumberVectorLabelParser.class))) {
      return Optional.empty();
    }
    try (InputStream bytes = FileUtil.tryGzipInput(Files.newInputStream(file.get()))) {
      if (arff) {
        return Optional.of(ofArff(bytes, input));
      }
      TokenizedReader reader = format(input).makeReader();
      reader.reset(new InputStreamReader(bytes, Charset.defaultCharset()));
      int[] labels =
          input.value(NumberVectorLabelParser.Par.LABEL_INDICES_ID, int[].class).orElse(new int[0]);
      IntPredicate isLabel = column -> IntStream.of(labels).anyMatch(label -> label == column);
      return Optional.of(
          input.isParsedBy(TermFrequencyParser.class)
              ? ofTerms(reader, isLabel)
              : ofText(reader, isLabel));
    }
  }

  private static Header ofArff(InputStream bytes, Input input) {
    List<String> all = new ArrayList<>();
    List<String> numeric = new ArrayList<>();
    List<String> labels = new ArrayList<>();
    List<String> lines =
        new BufferedReader(new InputStreamReader(bytes, Charset.defaultCharset()))
            .lines()
            .takeWhile(ArffParser.ARFF_HEADER_DATA.pattern().asMatchPredicate().negate())
            .toList();
    for (String line : lines) {
      Matcher attribute = ArffParser.ARFF_HEADER_ATTRIBUTE.pattern().matcher(line);
      if (attribute.matches()) {
        String name = attribute.group(1).replaceFirst("^(['\"])(.*)\\1$", "$2");
        all.add(name);
        if (Stream.of(ArffParser.Par.MAGIC_CLASS_ID, ArffParser.Par.MAGIC_EID_ID)
            .flatMap(option -> input.value(option, Pattern.class).stream())
            .noneMatch(label -> label.matcher(name).matches())) {
          (ArffParser.ARFF_NUMERIC.pattern().matcher(attribute.group(2)).matches()
                  ? numeric
                  : labels)
              .add(name);
        }
      }
    }
    return new Header(all, numeric, labels);
  }

  /** A term is whatever stands before a count. Terms are numbered as they first occur. */
  private static Header ofTerms(TokenizedReader reader, IntPredicate isLabel) throws IOException {
    Set<String> terms = new LinkedHashSet<>();
    while (reader.nextLineExceptComments()) {
      String term = null;
      int column = 0;
      for (Tokenizer cell = reader.getTokenizer(); cell.valid(); cell.advance()) {
        if (isLabel.test(column++)) {
          continue;
        }
        if (term != null && isNumber(cell)) {
          terms.add(term);
          term = null;
        } else {
          term = cell.getSubstring();
        }
      }
    }
    return new Header(List.copyOf(terms), List.copyOf(terms), List.of());
  }

  /** The header is the last line without numbers before the first row. */
  private static Header ofText(TokenizedReader reader, IntPredicate isLabel) throws IOException {
    List<String> names = List.of();
    while (reader.nextLineExceptComments()) {
      List<String> cells = new ArrayList<>();
      List<Integer> numbers = new ArrayList<>();
      for (Tokenizer cell = reader.getTokenizer(); cell.valid(); cell.advance()) {
        if (isNumber(cell) && !cell.isQuoted() && !isLabel.test(cells.size())) {
          numbers.add(cells.size());
        }
        cells.add(cell.getStrippedSubstring());
      }
      if (!numbers.isEmpty()) {
        return aligned(names, numbers, cells.size());
      }
      names = cells;
    }
    return new Header(names, List.of(), List.of());
  }

  /** R writes no name above its column of row names, so such a header is one short. */
  private static Header aligned(List<String> names, List<Integer> numbers, int columns) {
    int unnamed = columns - names.size();
    boolean fits = unnamed == 0 || (unnamed == 1 && numbers.get(0) > 0);
    if (!fits) {
      return new Header(names, List.of(), List.of());
    }
    List<String> all = Stream.concat(Stream.of("").limit(unnamed), names.stream()).toList();
    return new Header(
        names,
        numbers.stream().map(all::get).toList(),
        IntStream.range(0, columns)
            .filter(c -> Collections.binarySearch(numbers, c) < 0)
            .mapToObj(all::get)
            .toList());
  }

  /** The names of the labels, without the one that ELKI's ClassLabelFilter has made the class. */
  List<String> labelsLeft(Input input) {
    List<String> left = new ArrayList<>(labels);
    input
        .value(ClassLabelFilter.Par.CLASS_LABEL_INDEX_ID, Integer.class)
        .filter(index -> index >= 0 && index < labels.size())
        .ifPresent(index -> left.remove(index.intValue()));
    return left;
  }

  private static boolean isNumber(Tokenizer cell) {
    try {
      cell.getDouble();
      return true;
    } catch (NumberFormatException label) {
      return false;
    }
  }

  private static CSVReaderFormat format(Input input) {
    return new CSVReaderFormat(
        pattern(input, CSVReaderFormat.Par.COLUMN_SEPARATOR_ID, CSVReaderFormat.DEFAULT_SEPARATOR),
        input.value(CSVReaderFormat.Par.QUOTE_ID, String.class).orElse(CSVReaderFormat.QUOTE_CHARS),
        pattern(input, CSVReaderFormat.Par.COMMENT_ID, CSVReaderFormat.COMMENT_PATTERN));
  }

  private static Pattern pattern(Input input, OptionID option, String byDefault) {
    return input.value(option, Pattern.class).orElseGet(() -> Pattern.compile(byDefault));
  }
}
