package cnsc.internal.files;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class SplitLineTest {
  private static final String SHORT_WHOLE = "0|[1-9][0-9]{0,3}";

  private static final List<String> CELLS =
      List.of(
          "",
          "0",
          "7",
          "00",
          "07",
          "10",
          "255",
          "9999",
          "0999",
          "10000",
          "x123",
          "1x23",
          "-3",
          "+3",
          "1.5",
          "1e3",
          " 4",
          "4 ",
          "1/",
          "1:",
          "999999999",
          "1000000000",
          "4294967297",
          "12345678901234567890",
          "x",
          "٣",
          "\uffff");

  @Test
  void cellsAndWholeNumbersAreThoseOfASlowSplit() {
    Random random = new Random(1);
    for (int trial = 0; trial < 300; trial++) {
      String line =
          random
              .ints(1 + random.nextInt(12), 0, CELLS.size())
              .mapToObj(CELLS::get)
              .collect(Collectors.joining(";"));
      SplitLine split = new SplitLine(';');
      String text = "9;9\n" + line + "\n";
      split.cut(text, 0, 3);
      split.cut(text, 4, 4 + line.length());

      String[] cells = line.split(";", -1);
      assertThat(split.cells()).isEqualTo(cells.length);
      for (int c = 0; c < cells.length; c++) {
        assertThat(new String(split.text(), split.offset(c), split.length(c))).isEqualTo(cells[c]);
        double[] values = new double[cells.length];
        int stop = split.readWholes(c, cells.length, values);
        for (int whole = c; whole < stop; whole++) {
          assertThat(cells[whole]).matches(SHORT_WHOLE);
          assertThat(values[whole]).isEqualTo(Double.parseDouble(cells[whole]));
        }
        assertThat(stop < cells.length ? cells[stop] : "").doesNotMatch(SHORT_WHOLE);
      }
    }
  }
}
