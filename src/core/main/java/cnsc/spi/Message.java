package cnsc.spi;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * A text that refers to options, which each host spells in its own way.
 *
 * @param parts plain texts at the even places, and the names of options at the odd ones
 */
public record Message(List<String> parts) implements Serializable {
  private static final Map<String, String> IN_JAVA = Remedy.spelt("NaN", "narrower rows");

  public Message {
    parts = List.copyOf(parts);
  }

  /** Joins the pieces. A {@link Setting} stays a reference, and a choice becomes its word. */
  public static Message of(Object... pieces) {
    List<String> parts = new ArrayList<>();
    StringBuilder text = new StringBuilder();
    for (Object piece : pieces) {
      if (piece instanceof Setting<?> setting) {
        Collections.addAll(parts, text.toString(), setting.name());
        text.setLength(0);
      } else {
        text.append(piece instanceof Enum<?> choice ? Choices.word(choice) : piece);
      }
    }
    parts.add(text.toString());
    return new Message(parts);
  }

  /** How Java's builder spells an option: atom-sparsity is atomSparsity. */
  public static String inJava(String option) {
    return IN_JAVA.getOrDefault(option, inCamelCase(option));
  }

  private static String inCamelCase(String option) {
    return Pattern.compile("-(.)")
        .matcher(option)
        .replaceAll(word -> word.group(1).toUpperCase(Locale.ROOT));
  }

  /** The text, with each option's name as {@code spelling} gives it. */
  public String spelt(UnaryOperator<String> spelling) {
    StringBuilder text = new StringBuilder();
    for (int p = 0; p < parts.size(); p++) {
      text.append(p % 2 == 0 ? parts.get(p) : spelling.apply(parts.get(p)));
    }
    return text.toString();
  }

  @Override
  public String toString() {
    return spelt(Message::inJava);
  }

  /**
   * A message from a template, whose each %s takes one of the values as {@link #of} takes a piece.
   */
  public static Message format(String template, Object... values) {
    String[] texts = template.split("%s", -1);
    return of(
        IntStream.range(0, 2 * texts.length - 1)
            .mapToObj(p -> p % 2 == 0 ? texts[p / 2] : values[p / 2])
            .toArray());
  }
}
