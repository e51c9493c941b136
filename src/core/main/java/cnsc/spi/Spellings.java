package cnsc.spi;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;

/** Finds names and labels in data that spells them in another way than a model does. */
public final class Spellings {
  /** Each maps the spellings of one name to one text. The stricter ones come first. */
  private static final List<UnaryOperator<String>> NORMAL_FORMS =
      List.of(
          MutationKinds::bracketed, Spellings::composed, Spellings::caseless, Spellings::unmarked);

  private Spellings() {}

  /**
   * A new list of the names, each spelt as the wanted name that it stands for. A name stays as it
   * is unless it is the only one of its form, and exactly one wanted name has that form, so aB and
   * Ab stay apart.
   */
  public static List<String> like(List<String> names, List<String> wanted) {
    Set<String> exact = new HashSet<>(wanted);
    List<String> spelt = new ArrayList<>(names);
    for (UnaryOperator<String> form : NORMAL_FORMS) {
      if (exact.containsAll(spelt)) {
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

  /** NumPy writes "# " before a header, which some readers leave in the first name. */
  private static String unmarked(String name) {
    return name.startsWith("# ") ? name.substring(2) : name;
  }
}
