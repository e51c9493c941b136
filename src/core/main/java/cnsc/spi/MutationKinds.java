package cnsc.spi;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Catalogues spell one kind of mutation as A[C>T]G, or in two columns, which are joined into
 * C>T_ACG.
 */
public final class MutationKinds {
  /** Older catalogues have a third column, with the spelling in brackets. */
  private static final Pattern JOINED =
      Pattern.compile("([ACGT])>([ACGT])[_:]([ACGT])\\1([ACGT])(_\\3\\[\\1>\\2]\\4)?");

  private MutationKinds() {}

  /** Whether a name is a substitution followed by its context. */
  public static boolean isJoined(String name) {
    return JOINED.matcher(name).matches();
  }

  /** The names, with each kind of mutation spelt as some other names spell it. */
  public static List<String> speltLike(List<String> names, List<String> others) {
    if (Stream.concat(names.stream(), others.stream()).noneMatch(name -> name.indexOf('>') == 1)) {
      return names;
    }
    Map<String, String> spellings = new HashMap<>();
    others.forEach(other -> spellings.putIfAbsent(bracketed(other), other));
    Set<String> exact = new HashSet<>(others);
    Set<String> taken = new HashSet<>(names);
    List<String> spelt = new ArrayList<>();
    for (String name : names) {
      String other = exact.contains(name) ? name : spellings.getOrDefault(bracketed(name), name);
      spelt.add(taken.add(other) ? other : name);
    }
    return spelt;
  }

  private static String bracketed(String name) {
    Matcher joined = JOINED.matcher(name);
    return joined.matches() ? joined.replaceFirst("$3[$1>$2]$4") : name;
  }
}
