package cnsc.internal.files;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The apostrophe that keeps a spreadsheet from running a cell of CSV or TSV as a formula. Text that
 * already has such apostrophes gets one more, so that all text reads back as it was written.
 */
public final class FormulaGuard {
  private static final Pattern FORMULA = Pattern.compile("'*+(\\s*[-=+@\t\r].*)", Pattern.DOTALL);

  private FormulaGuard() {}

  /** The cell to write for some text. */
  public static String add(String text) {
    return isFormula(text) ? "'" + text : text;
  }

  /** The text that a cell stands for. */
  public static String remove(String cell) {
    return cell.startsWith("'") && isFormula(cell) ? cell.substring(1) : cell;
  }

  private static boolean isFormula(String text) {
    Matcher formula = FORMULA.matcher(text);
    return formula.matches() && !Numbers.isPlain(formula.group(1));
  }
}
