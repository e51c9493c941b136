package cnsc.internal.cli.text;

import cnsc.internal.files.Chunks;
import cnsc.internal.files.Chunks.Chunk;
import cnsc.internal.files.InOrder;
import java.io.IOException;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Reads lines of so many numbers each, on all cores. Empty lines, and comments from a %, are
 * skipped.
 */
record NumberLines(Chunks chunks) {
  /** Takes a line's number, then its numbers, from a place in an array. */
  interface Receiver {
    void accept(double[] numbers, int from) throws IOException;
  }

  /** Reads the numbers of one line in the head of a file. */
  double[] next(int count) throws IOException {
    for (Chunk line = chunks.nextLine(); line != null; line = chunks.nextLine()) {
      double[] numbers = parse(new Chunk(line.text() + "\n", line.firstLine()), count);
      if (numbers.length > 0) {
        return numbers;
      }
    }
    throw new IllegalArgumentException("it ends before it gives its size: copy it again.");
  }

  /** All other lines, of which there must be so many. */
  void readAll(int count, long due, Receiver receiver) throws IOException {
    AtomicLong found = new AtomicLong();
    InOrder.map(
        chunks::next,
        chunk -> parse(chunk, count),
        numbers -> {
          for (int from = 0; from < numbers.length; from += count + 1) {
            if (found.incrementAndGet() > due) {
              throw refusal(numbers[from], "is beyond the " + due + " entries that the size gives");
            }
            receiver.accept(numbers, from);
          }
        });
    if (found.get() < due) {
      throw new IllegalArgumentException(
          "it ends after "
              + found
              + " of "
              + due
              + ", and more entries are expected: copy it again.");
    }
  }

  /** A whole number in a range, from the line that {@code numbers[from]} names. */
  static long whole(double[] numbers, int from, int place, long least, long most) {
    double value = numbers[from + place];
    if (value != Math.rint(value) || value < least || value > most) {
      throw refusal(
          numbers[from], "has an index or size that is not from " + least + " to " + most);
    }
    return (long) value;
  }

  static IllegalArgumentException refusal(double line, String problem) {
    return new IllegalArgumentException(
        "line " + (long) line + " " + problem + ": correct the file.");
  }

  private static double[] parse(Chunk chunk, int count) {
    double[] numbers = new double[Chunks.lines(chunk.text()) * (count + 1)];
    int filled = 0;
    for (Words words = new Words(chunk, '%'); words.nextLine(); ) {
      int found = 0;
      try {
        for (; found < count && words.next(); found++) {
          numbers[filled + 1 + found] = words.number(0, words.length());
        }
      } catch (NumberFormatException e) {
        throw refusal((double) words.line(), "has something other than plain, finite numbers");
      }
      if (found > 0 && (found < count || words.next())) {
        throw refusal((double) words.line(), "must have " + count + " numbers");
      }
      if (found > 0) {
        numbers[filled] = (double) words.line();
        filled += count + 1;
      }
    }
    return Arrays.copyOf(numbers, filled);
  }
}
