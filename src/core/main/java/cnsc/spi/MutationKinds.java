package cnsc.spi;

import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The spellings of a kind of mutation: one base that becomes another, between two neighbours. */
public final class MutationKinds {
  /**
   * Two columns that were joined, as in C>T_ACG. Older catalogues have a third one, with the
   * spelling in brackets.
   */
  private static final Pattern JOINED =
      spelling("{from}[>._]?{to}[_:. ]{left}\\k<from>{right}(_.\\[.>.].)?");

  private static final List<Pattern> SPELLINGS =
      List.of(
          // A[C>T]G, and A.C.T.G or A_C_T_G where punctuation was replaced
          spelling("{left}[\\[(._]{from}[>._/]{to}[\\])._]{right}"),
          JOINED,
          // CT_A.G
          spelling("{from}[>.]?{to}[_:. ]{left}[._]{right}"),
          // ACG>ATG
          spelling("{left}{from}{right}[>._]\\k<left>{to}\\k<right>"),
          // ACG>T
          spelling("{left}{from}{right}[>._]{to}"));

  private static final Pattern ON_PURINE_STRAND = Pattern.compile("[ACGT]\\[[AG]>[ACGT]][ACGT]");

  private MutationKinds() {}

  /** Each {name} in the template stands for one base. */
  private static Pattern spelling(String template) {
    return Pattern.compile(
        template.replaceAll("\\{(\\w+)}", "(?<$1>[ACGT])"), Pattern.CASE_INSENSITIVE);
  }

  /** Whether a name is a substitution followed by its context. */
  public static boolean isJoined(String name) {
    return JOINED.matcher(name).matches();
  }

  /** A kind of mutation spelt as A[C>T]G, and any other name as it is. */
  static String bracketed(String name) {
    for (Pattern spelling : SPELLINGS) {
      Matcher kind = spelling.matcher(name);
      if (kind.matches()) {
        return kind.replaceFirst("${left}[${from}>${to}]${right}").toUpperCase(Locale.ROOT);
      }
    }
    return name;
  }

  /** A kind of mutation as it reads on the strand where C or T changes: T[T>G]T for A[A>C]A. */
  static String onPyrimidineStrand(String name) {
    String kind = bracketed(name);
    if (!ON_PURINE_STRAND.matcher(kind).matches()) {
      return kind;
    }
    return "%s[%s>%s]%s"
        .formatted(partner(kind, 6), partner(kind, 2), partner(kind, 4), partner(kind, 0));
  }

  /** The base that pairs with the one at a place. */
  private static char partner(String kind, int place) {
    return "TGCA".charAt("ACGT".indexOf(kind.charAt(place)));
  }
}
