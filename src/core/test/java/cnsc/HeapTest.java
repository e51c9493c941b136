package cnsc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import cnsc.internal.prepare.ArrayTable;
import cnsc.spi.Row;
import cnsc.spi.TableView;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A job beyond the heap is refused, and the heap that the refusal names suffices. */
class HeapTest {
  @ParameterizedTest
  @CsvSource({
    "40000, 200, -0.5, memory, 128, atoms=25",
    "525, 20000, 0, memory, 160, atoms=25",
    "135000, 10, 0, memory, 128, restarts=3",
    "20000, 200, NaN, memory, 80, atoms=25",
    "300, 30000, -0.5, passes, 48, atoms=25",
    "5000, 1000, 0, memory, 96, compression=gaussian",
    "2500, 60, 0, passes, 48, atoms=1000"
  })
  void theNamedHeapSuffices(
      String rows,
      String width,
      String shift,
      String place,
      int megabytes,
      String option,
      @TempDir Path folder)
      throws Exception {
    Jvm refused =
        Jvm.run(
            folder,
            "-Xmx" + megabytes + "m",
            Job.class.getName(),
            rows,
            width,
            shift,
            place,
            option);
    Matcher named = Pattern.compile("-Xmx\\d+m").matcher(refused.output());
    assertThat(named.find()).as(refused.output()).isTrue();
    Jvm granted =
        Jvm.run(folder, named.group(), Job.class.getName(), rows, width, shift, place, option);
    assertThat(granted.status()).as(granted.output()).isZero();
  }

  @ParameterizedTest
  @CsvSource({"2000, 5, 1000, 0", "3000, 20, 2, 700", "1500, 2000, 3, 0"})
  void theHeapThatAClassifierNamesSuffices(
      String rows, String width, String classes, String atoms, @TempDir Path folder)
      throws Exception {
    String job = Classes.class.getName();
    Jvm refused = Jvm.run(folder, "-Xmx48m", job, rows, width, classes, atoms);
    Matcher named = Pattern.compile("-Xmx\\d+m").matcher(refused.output());
    assertThat(named.find()).as(refused.output()).isTrue();
    Jvm granted = Jvm.run(folder, named.group(), job, rows, width, classes, atoms);
    assertThat(granted.status()).as(granted.output()).isZero();
  }

  @Test
  void aModelThatCouldNotBeLoadedIsRefusedBeforeTheFit() {
    Rows wide = Rows.sparse(1_000_000, new int[][] {{5}}, new double[][] {{1}});
    assertThatThrownBy(() -> Cnsc.fit(wide, Options.builder().atoms(600).build()))
        .hasMessageContaining("limit of 2 GB");
  }

  @Test
  void aClassForEveryRowIsRefusedBeforeTheTargetsAreMade() {
    int size = 200_000;
    Rows rows = Rows.of(Matrices.uniform(size, 1, 1));
    int[] labels = IntStream.range(0, size).toArray();
    List<String> classes = IntStream.range(0, size).mapToObj(Integer::toString).toList();
    assertThatThrownBy(
            () -> Cnsc.classifier(rows, labels, classes, Options.builder().build(), Progress.NONE))
        .hasMessageContaining("fewer classes");
  }

  @Test
  void encodingKeepsToTheThreadsThatItWasGiven() {
    double[][] data = Matrices.uniform(20_000, 100, 1);
    Set<Thread> readers = ConcurrentHashMap.newKeySet();
    Rows watched =
        Rows.fromHost(
            new TableView(new ArrayTable(data)) {
              @Override
              public void read(int index, Row row) {
                readers.add(Thread.currentThread());
                super.read(index, row);
              }
            });
    Cnsc.fit(Rows.of(data), Options.builder().iterations(1).threads(1).build()).encode(watched);
    assertThat(readers).containsExactly(Thread.currentThread());
  }

  /** Learns classes that are given in turn to uniform rows, with a number of atoms or 0. */
  static final class Classes {
    private Classes() {}

    public static void main(String[] arguments) {
      int[] sizes = Arrays.stream(arguments).mapToInt(Integer::parseInt).toArray();
      Cnsc.classifier(
              Rows.of(Matrices.uniform(sizes[0], sizes[1], 1)),
              IntStream.range(0, sizes[0]).map(i -> i % sizes[2]).toArray(),
              IntStream.range(0, sizes[2]).mapToObj(Integer::toString).toList(),
              (sizes[3] > 0 ? Options.builder().atoms(sizes[3]) : Options.builder()).build(),
              Progress.NONE)
          .toBytes();
    }
  }

  /** Fits uniform rows plus a shift; a shift of NaN makes one gap instead. */
  static final class Job {
    private Job() {}

    public static void main(String[] arguments) {
      int count = Integer.parseInt(arguments[0]);
      int width = Integer.parseInt(arguments[1]);
      double shift = Double.parseDouble(arguments[2]);
      IntFunction<double[]> row =
          i -> {
            double[] values =
                new SplittableRandom(i)
                    .doubles(width)
                    .map(x -> Double.isNaN(shift) ? x : x + shift)
                    .toArray();
            values[0] += i == 0 ? shift : 0;
            return values;
          };
      Rows rows =
          arguments[3].equals("memory")
              ? Rows.of(IntStream.range(0, count).mapToObj(row).toArray(double[][]::new))
              : Rows.inPasses(
                  () ->
                      IntStream.range(0, count)
                          .mapToObj(i -> Rows.of(new double[][] {row.apply(i)}))
                          .iterator());
      String[] option = arguments[4].split("=");
      Cnsc.fit(
              rows,
              Options.builder()
                  .atoms(25)
                  .iterations(Integer.getInteger("iterations", 5))
                  .set(Map.of(option[0], option[1]))
                  .build())
          .toBytes();
    }
  }
}
