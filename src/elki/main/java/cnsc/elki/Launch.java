package cnsc.elki;

import elki.utilities.exceptions.AbortException;
import elki.utilities.io.FileUtil;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What ELKI's command line says of the input. ELKI tells a filter neither its file nor its parser.
 */
final class Launch {
  /** ELKI's default. */
  private static final Pattern SEPARATOR = Pattern.compile("\\s*[,;\\s]\\s*");

  private static final Pattern NUMBER =
      Pattern.compile("(?i)[-+]?(\\d*\\.?\\d+\\.?(e[-+]?\\d+)?|inf(inity)?|nan?)");

  private Launch() {}

  /** Whether the parser's name holds one of these words. */
  static boolean parses(String... words) {
    String parser = option("-dbc.parser").toLowerCase(Locale.ROOT);
    return Stream.of(words).anyMatch(parser::contains);
  }

  /**
   * The names of a text file's numeric columns. ELKI takes the first few of its header, whether or
   * not a label stands among them.
   */
  static List<String> mended(List<String> names) {
    String file = option("-dbc.in");
    if (names.isEmpty() || !Files.isRegularFile(Path.of(file)) || parses("arff")) {
      return names;
    }
    try (BufferedReader text =
        new BufferedReader(
            new InputStreamReader(
                FileUtil.tryGzipInput(Files.newInputStream(Path.of(file))),
                Charset.defaultCharset()))) {
      List<String[]> lines =
          text.lines()
              .filter(line -> !line.isBlank() && !line.matches("\\s*(#|//|;).*"))
              .limit(2)
              .map(line -> SEPARATOR.split(line.strip().replace("\"", ""), -1))
              .toList();
      if (lines.size() < 2
          || lines.get(0).length != lines.get(1).length
          || Collections.indexOfSubList(List.of(lines.get(0)), names) != 0) {
        return names;
      }
      List<String> numeric =
          IntStream.range(0, lines.get(0).length)
              .filter(c -> NUMBER.matcher(lines.get(1)[c]).matches())
              .mapToObj(c -> lines.get(0)[c])
              .toList();
      return numeric.size() == names.size() ? numeric : names;
    } catch (IOException e) {
      throw new AbortException(
          "Cannot read the header of '" + file + "' again: " + e.getMessage(), e);
    }
  }

  private static String option(String name) {
    List<String> words = List.of(ProcessHandle.current().info().arguments().orElse(new String[0]));
    int place = words.indexOf(name);
    return place >= 0 && place + 1 < words.size() ? words.get(place + 1) : "";
  }
}
