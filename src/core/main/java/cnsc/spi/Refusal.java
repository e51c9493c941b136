package cnsc.spi;

import java.util.function.UnaryOperator;

/** Input that cannot be used, with a message that refers to options. */
public final class Refusal extends IllegalArgumentException {
  private static final long serialVersionUID = 1;

  private final Message text;

  /** Takes the pieces of a {@link Message}. */
  public Refusal(Object... pieces) {
    this(Message.of(pieces));
  }

  private Refusal(Message text) {
    this.text = text;
  }

  /** Takes a template and its values, as {@link Message#format} does. */
  public static Refusal format(String template, Object... values) {
    return new Refusal(Message.format(template, values));
  }

  /** This refusal with the options as a host spells them, for that host to throw. */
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
