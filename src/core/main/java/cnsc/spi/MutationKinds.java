package cnsc.spi;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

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

  /** A kind of mutation spelt with brackets, and any other name as it is. */
  static String bracketed(String name) {
    Matcher joined = JOINED.matcher(name);
    return joined.matches() ? joined.replaceFirst("$3[$1>$2]$4") : name;
  }
}
