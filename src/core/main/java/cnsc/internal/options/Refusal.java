package cnsc.internal.options;

import java.util.function.UnaryOperator;

/** Input that cannot be used, with a message that refers to options. */
public final class Refusal extends IllegalArgumentException {
  private static final long serialVersionUID = 1;

  private final Message text;

  /** Takes the pieces of a {@link Message}. */
  public Refusal(Object... pieces) {
    text = Message.of(pieces);
  }

  /** The same error, for a host to throw in its own words. */
  public IllegalArgumentException spelt(UnaryOperator<String> spelling) {
    IllegalArgumentException error = new IllegalArgumentException(text.spelt(spelling));
    error.setStackTrace(getStackTrace());
    return error;
  }

  @Override
  public String getMessage() {
    return text.toString();
  }
}
