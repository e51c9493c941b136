package cnsc.internal.weka;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import weka.core.Attribute;
import weka.core.Instances;

/** Warnings about attributes that a user probably meant to have coded. */
public final class HeaderWarnings {
  /** A nominal attribute with fewer distinct numbers as labels is probably meant as categories. */
  private static final int MANY_NUMBERS = 12;

  private static final int NAMES_SHOWN = 5;
  private static final Pattern NUMBER =
      Pattern.compile("\\s*[-+]?\\d*[.,]?\\d+([eE][-+]?\\d+)?\\s*");
  private static final Pattern GAP = Pattern.compile("(?i)\\s*(|-|na|n/a|#n/a|nan|null|none)\\s*");

  /** The last of a run of whole numbers, as in 20+, 20more, 20_or_more or >20. */
  private static final Pattern OPEN_END =
      Pattern.compile("(?i)\\d*\\D*(\\+|more|plus)|>=?\\s*\\d+");

  private HeaderWarnings() {}

  /** Numeric attributes that a loaded model does not know. */
  static List<String> uncodedNumbers(Instances header, Selection coded) {
    return warning(
        header,
        attribute -> attribute.type() == Attribute.NUMERIC && !coded.codes(attribute.index()),
        "The model does not code %s, which will pass through.");
  }

  /** Text that the clusterer ignores, in data that has no numbers to go by. */
  public static List<String> ignoredText(Instances header) {
    return header.checkForAttributeType(Attribute.NUMERIC)
        ? List.of()
        : warning(
            header,
            Attribute::isString,
            "The text in %s is ignored: put StringToWordVector first, to count its words.");
  }

  /** Columns of numbers that Weka's loader took for labels, because of an NA or a decimal comma. */
  public static List<String> numbersAsLabels(Instances data) {
    List<String> warnings =
        new ArrayList<>(
            warning(
                data,
                HeaderWarnings::holdsNumbers,
                "The values of %s look like numbers but were loaded as labels: write missing values"
                    + " as ? and decimals with a point, or declare the attribute numeric."));
    for (Attribute attribute : Collections.list(data.enumerateAttributes())) {
      if (attribute.numValues() > 0) {
        strayText(attribute, data.size()).forEach(warnings::add);
      }
    }
    return warnings;
  }

  /**
   * A column of measurements with some text in it. Among a few numbers that many rows share, a text
   * such as 5more is one more category, unless it is a spreadsheet's error such as #DIV/0!.
   */
  private static Stream<String> strayText(Attribute attribute, int rows) {
    List<String> texts = labels(attribute).filter(NUMBER.asMatchPredicate().negate()).toList();
    long numbers = labels(attribute).count() - texts.size();
    boolean measured = numbers >= MANY_NUMBERS || (rows > 0 && 2 * numbers > rows);
    String warning =
        "The attribute '%s' was loaded as labels, because '%s' stands among its numbers: correct"
            + " that, or write ? for it.";
    return texts.stream()
        .filter(text -> numbers > texts.size() && !GAP.matcher(text).matches())
        .filter(text -> text.startsWith("#") || (measured && !OPEN_END.matcher(text).matches()))
        .limit(1)
        .map(text -> warning.formatted(attribute.name(), text));
  }

  private static boolean holdsNumbers(Attribute attribute) {
    if (attribute.numValues() == 0
        || !labels(attribute).allMatch(NUMBER.asMatchPredicate().or(GAP.asMatchPredicate()))) {
      return false;
    }
    long numbers = labels(attribute).filter(NUMBER.asMatchPredicate()).count();
    boolean misread =
        numbers < attribute.numValues()
            || labels(attribute).anyMatch(label -> label.contains(",") || label.contains("."));
    return (misread && numbers > 1) || (attribute.isNominal() && numbers >= MANY_NUMBERS);
  }

  private static Stream<String> labels(Attribute attribute) {
    int count = attribute.isRelationValued() ? 0 : attribute.numValues();
    return IntStream.range(0, count).mapToObj(attribute::value);
  }

  private static List<String> warning(
      Instances header, Predicate<Attribute> concerned, String text) {
    List<String> names =
        Collections.list(header.enumerateAttributes()).stream()
            .filter(concerned)
            .map(attribute -> "'" + attribute.name() + "'")
            .toList();
    String shown = String.join(", ", names.subList(0, Math.min(NAMES_SHOWN, names.size())));
    String more =
        names.size() > NAMES_SHOWN ? " and " + (names.size() - NAMES_SHOWN) + " more" : "";
    return names.isEmpty() ? List.of() : List.of(text.formatted(shown + more));
  }
}
