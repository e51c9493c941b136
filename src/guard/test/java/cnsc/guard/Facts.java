package cnsc.guard;

import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.junit.jupiter.api.function.ThrowingConsumer;

/** What one host's options offer, one fact a line. No fact is read from a help text. */
final class Facts {
  private static final String ACCEPTS = " accepts ";
  private static final String NONSENSE = "xyzzy";

  private final Set<String> words = new TreeSet<>(Set.of("all", "auto"));
  private final Set<String> lines = new TreeSet<>();

  /** The words that will be tried are those of the released facts and of all our enums. */
  Facts(Stream<String> released) {
    released
        .filter(fact -> fact.contains(ACCEPTS))
        .forEach(fact -> words.add(fact.split(ACCEPTS)[1]));
    Project.MODULE_OF.keySet().stream()
        .flatMap(type -> type.getEnumConstants().stream())
        .forEach(constant -> words.add(constant.name().toLowerCase(Locale.ROOT).replace('_', '-')));
  }

  Set<String> lines() {
    return lines;
  }

  void add(String fact) {
    lines.add(fact);
  }

  /** Adds that an option exists, and its default unless that is null or empty. */
  void addOption(String option, Object byDefault) {
    String text = byDefault == null ? "" : byDefault.toString();
    add(option + (text.isEmpty() ? " has no default" : " defaults to " + text));
  }

  /** Adds the words that an option treats otherwise than nonsense: none, if it takes any text. */
  void addWords(String option, ThrowingConsumer<String> setter) {
    String refusal = reply(setter, NONSENSE);
    for (String word : words) {
      if (!reply(setter, word).equals(refusal.replace(NONSENSE, word))) {
        add(option + ACCEPTS + word);
      }
    }
  }

  private static String reply(ThrowingConsumer<String> setter, String word) {
    try {
      setter.accept(word);
      return "";
    } catch (Throwable e) {
      return e.toString();
    }
  }
}
