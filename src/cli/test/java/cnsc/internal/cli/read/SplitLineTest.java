package cnsc.internal.cli.read;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class SplitLineTest {
  private static final List<String> CELLS =
      List.of(
          "",
          "0",
          "7",
          "00",
          "07",
          "10",
          "255",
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
      SplitLine split = new SplitLine(("9;9\n" + line + "\n").toCharArray(), ';');
      split.cut(0, 3);
      split.cut(4, 4 + line.length());

      String[] cells = line.split(";", -1);
      assertThat(split.cells()).isEqualTo(cells.length);
      for (int c = 0; c < cells.length; c++) {
        assertThat(new String(split.text, split.offset(c), split.length(c))).isEqualTo(cells[c]);
        assertThat(split.whole(c))
            .isEqualTo(cells[c].matches("0|[1-9][0-9]{0,8}") ? Integer.parseInt(cells[c]) : -1);
      }
    }
  }
}
