package cnsc.spi;

import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The values that an option takes.
 *
 * @param range the allowed values, in words
 * @param wordForZero if it is not empty, 0 is read and written as this word
 * @param auto whether the default is the word auto, which leaves the value to other options
 */
record Values<T>(
    Function<String, T> parser,
    Predicate<T> allowed,
    String range,
    String wordForZero,
    boolean auto) {
  static final Values<Long> LONG = any(Long::valueOf, "a whole number");
  static final Values<Double> SHARE =
      new Values<>(Double::valueOf, x -> x >= 0 && x <= 1, "a number from 0 to 1", "");
  static final Values<Double> NUMBER =
      new Values<>(
          Double::valueOf, x -> x >= 0 && Double.isFinite(x), "a number of at least 0", "");

  static final Values<Integer> ATOMS =
      new Values<>(
          text -> text.equals("best") ? Setting.BEST_ATOMS : Integer.parseInt(text),
          n -> n >= 0 || n == Setting.BEST_ATOMS,
          "a positive whole number, auto or best",
          "auto");

  Values(Function<String, T> parser, Predicate<T> allowed, String range, String wordForZero) {
    this(parser, allowed, range, wordForZero, false);
  }

  static <T> Values<T> any(Function<String, T> parser, String range) {
    return new Values<>(parser, value -> true, range, "");
  }

  static Values<Integer> whole(int least, String wordForZero) {
    String range =
        wordForZero.isEmpty()
            ? "a whole number of at least " + least
            : "a positive whole number or " + wordForZero;
    return new Values<>(Integer::valueOf, n -> n >= least, range, wordForZero);
  }

  static <E extends Enum<E>> Values<E> choice(Class<E> type) {
    List<String> words = Stream.of(type.getEnumConstants()).map(Choices::word).toList();
    return any(text -> Choices.parse(type, text), "one of " + String.join(", ", words));
  }

  Values<T> orAuto() {
    return new Values<>(parser, allowed, range, wordForZero, true);
  }
}
