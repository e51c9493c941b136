package cnsc.spi.guess;

import cnsc.Guess;
import cnsc.internal.guess.Ids;
import java.util.Optional;

/** Which columns a job takes for ids. A verdict is a line for the model's summary. */
public enum IdRule {
  NONE,
  /** A classifier's rule, which needs a name such as id. */
  BY_NAME,
  BY_NAME_OR_VALUES;

  /** The rule under the option ids, for a job that predicts a class or for any other. */
  public static IdRule of(Guess option, boolean predicts) {
    return option == Guess.NONE ? NONE : predicts ? BY_NAME : BY_NAME_OR_VALUES;
  }

  /** Whether a column's name suggests ids. */
  public static boolean isIdName(String name) {
    return Ids.isIdName(name);
  }

  /** Whether the values of a numeric column, counted from 0, need to be looked at. */
  public boolean suspects(String name, int column) {
    return this != NONE && (isIdName(name) || mayNumberRows(column));
  }

  /** The verdict on a numeric column, if it holds ids. */
  public Optional<String> judge(String name, int column, IdNumbers numbers) {
    return worded(name, Ids.inNumbers(name, numbers.counts(), mayNumberRows(column)));
  }

  /** The verdict on a nominal column with so many distinct labels, if it holds ids. */
  public Optional<String> judge(String name, long labels, long rows) {
    return worded(name, Ids.inLabels(name, labels, rows, this == BY_NAME));
  }

  private boolean mayNumberRows(int column) {
    return this == BY_NAME_OR_VALUES && column == 0;
  }

  private Optional<String> worded(String name, Optional<String> evidence) {
    String subject = name.isEmpty() ? "the unnamed column" : "'" + name + "'";
    return evidence
        .filter(any -> this != NONE)
        .map(reason -> subject + " is taken for ids and not coded, because " + reason);
  }
}
