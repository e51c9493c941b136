package cnsc;

import cnsc.Schema.Role;
import cnsc.spi.Choices;

/** What a host does with nominal attributes. In Java, a {@link Schema} gives each its role. */
public enum Nominal {
  /** A nominal attribute gets a column for each label, which is 1 or 0. */
  CODE,
  /** Nominal attributes go to the output as they are. */
  PASS;

  /** The role that this gives a nominal attribute. */
  public Role role() {
    return this == CODE ? Role.CODED : Role.PASSED;
  }

  @Override
  public String toString() {
    return Choices.word(this);
  }
}
