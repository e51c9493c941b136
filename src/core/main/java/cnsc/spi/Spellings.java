package cnsc.spi;

import java.math.BigDecimal;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds names and labels in data that spells them in another way than a model does. */
public final class Spellings {
  /** Each maps the spellings of one label to one text. The stricter ones come first. */
  private static final List<UnaryOperator<String>> FORMS_OF_LABELS =
      List.of(MutationKinds::bracketed, Spellings::composed, Spellings::caseless);

  /** Programs rewrite names more freely than labels, among which 1.1 and 1.10 are two. */
  private static final List<UnaryOperator<String>> FORMS_OF_NAMES =
      Stream.concat(
              FORMS_OF_LABELS.stream(),
              Stream.<UnaryOperator<String>>of(
                  Spellings::unmarked,
                  name -> number(name).map(BigDecimal::toString).orElse(name),
                  MutationKinds::onPyrimidineStrand,
                  Spellings::withOneSeparator))
          .toList();

  /** R puts an X before a name that is a number. */
  private static final Pattern NUMBER =
      Pattern.compile("X?([-+]?(\\d+\\.?\\d*|\\.\\d+)([eE][-+]?\\d{1,3})?)");

  private static final Pattern SEPARATOR = Pattern.compile("(?<=\\p{Alnum})[-._ ](?=\\p{Alnum})");

  private Spellings() {}

  /**
   * A new list of the names, each spelt as the wanted name that it stands for. A name stays as it
   * is unless it is the only one of its form, and exactly one wanted name has that form, so aB and
   * Ab stay apart.
   */
  public static List<String> like(List<String> names, List<String> wanted) {
    Set<String> exact = new HashSet<>(wanted);
    List<String> spelt = new ArrayList<>(names);
    for (UnaryOperator<String> form : FORMS_OF_NAMES) {
      if (exact.containsAll(spelt) || new HashSet<>(spelt).containsAll(exact)) {
        break;
      }
      Map<String, String> wantedOfForm = unambiguous(wanted, form);
      Map<String, String> respelt = new HashMap<>();
      unambiguous(spelt, form)
          .forEach((normal, name) -> respelt.put(name, wantedOfForm.getOrDefault(normal, name)));
      spelt.replaceAll(name -> respelt.getOrDefault(name, name));
    }
    return spelt;
  }

  /**
   * The same for the labels of a nominal attribute, of which several may stand for one: North and
   * NORTH are both north, unless the wanted labels tell such spellings apart.
   */
  public static List<String> labelsLike(List<String> labels, List<String> wanted) {
    Set<String> exact = new HashSet<>(wanted);
    List<String> spelt = new ArrayList<>(labels);
    for (UnaryOperator<String> form : FORMS_OF_LABELS) {
      if (!exact.containsAll(spelt)) {
        Map<String, String> wantedOfForm = unambiguous(wanted, form);
        spelt.replaceAll(label -> wantedOfForm.getOrDefault(form.apply(label), label));
      }
    }
    return spelt;
  }

  /** Each normal form that only one of the names has, with that name. */
  private static Map<String, String> unambiguous(List<String> names, UnaryOperator<String> form) {
    Map<String, String> nameOfForm = new HashMap<>();
    Set<String> shared = new HashSet<>();
    for (String name : names) {
      String normal = form.apply(name);
      String other = nameOfForm.put(normal, name);
      if (other != null && !other.equals(name)) {
        shared.add(normal);
      }
    }
    nameOfForm.keySet().removeAll(shared);
    return nameOfForm;
  }

  /** Unicode writes é as one character, or as e and an accent. */
  private static String composed(String name) {
    return Normalizer.normalize(name, Normalizer.Form.NFC);
  }

  /** Going through capitals makes ß meet SS, and the final sigma meet the other. */
  private static String caseless(String name) {
    return composed(composed(name).toUpperCase(Locale.ROOT).toLowerCase(Locale.ROOT));
  }

  /** The number that a name spells, if it does: the same one for 400, 400.0 and 4e2. */
  public static Optional<BigDecimal> number(String name) {
    Matcher number = NUMBER.matcher(name);
    return number.matches()
        ? Optional.of(new BigDecimal(number.group(1)).stripTrailingZeros())
        : Optional.empty();
  }

  /** HLA-A becomes HLA.A in R, and HLA_A elsewhere. A sign at the end, as in CD4-, stays. */
  private static String withOneSeparator(String name) {
    return NUMBER.matcher(name).matches()
        ? name
        : SEPARATOR.matcher(caseless(name)).replaceAll("_");
  }

  /** NumPy writes "# " before a header, which some readers leave in the first name. */
  private static String unmarked(String name) {
    return name.startsWith("# ") ? name.substring(2) : name;
  }
}
