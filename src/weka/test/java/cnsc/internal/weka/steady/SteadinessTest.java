package cnsc.internal.weka.steady;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Properties;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/**
 * Applies each harmless change to each kind of data, and checks that no job's score falls by more
 * than its allowance. Each size at which a method changes is crossed by one kind. With {@code
 * -Dsteadiness.only=PATTERN}, all kinds cross them, and the cases that it finds print their scores.
 */
class SteadinessTest {
  private static final int USUAL_ROWS = 240;

  /** The widths and the numbers of rows beyond which some method changes, or once did. */
  private static final int[] WIDTHS = {50, 200, 480, 3000, 6000};

  private static final int[] HEIGHTS = {36, 450, 900, 1200, 2000, 6000, 8000};

  private static final String ONLY = System.getProperty("steadiness.only", "");

  @TempDir Path folder;

  private record Case(Job job, Kind kind, int rows, int width, List<Change> changes) {
    String name() {
      return job + " " + kind + " " + rows + "x" + width;
    }

    /** The largest sizes switch only the fit's sketch, which all jobs share. */
    boolean isAffordable() {
      if (rows > 2000 || width > 480) {
        return job == Job.FIT && (width <= 480 || kind == Kind.COUNTS || kind == Kind.SPECTRA);
      }
      return job != Job.SWEEP || (long) rows * width <= 50_000 || changes.size() > 1;
    }
  }

  @TestFactory
  Stream<DynamicTest> noHarmlessChangeCostsMuch() throws IOException {
    Properties floors = new Properties();
    try (InputStream in = SteadinessTest.class.getResourceAsStream("release-3.properties")) {
      floors.load(in);
    }
    return Stream.of(Job.values())
        .flatMap(job -> Stream.concat(ofUsualSize(job), acrossSizes(job)))
        .filter(one -> one.name().matches(".*(" + ONLY + ").*"))
        .map(one -> dynamicTest(one.name(), () -> check(one, floors)));
  }

  private static Stream<Case> ofUsualSize(Job job) {
    return Stream.of(Kind.values())
        .filter(job::suits)
        .map(
            kind ->
                new Case(
                    job,
                    kind,
                    USUAL_ROWS,
                    kind.usualWidth,
                    Stream.of(Change.values()).filter(change -> change.suits(kind)).toList()));
  }

  private static Stream<Case> acrossSizes(Job job) {
    List<int[]> sizes = new ArrayList<>();
    for (int width : WIDTHS) {
      sizes.add(new int[] {0, width});
    }
    for (int rows : HEIGHTS) {
      sizes.add(new int[] {rows, 0});
    }
    if (job == Job.CLASSIFY || job == Job.REGRESS) {
      // The classifier's candidates once changed where a table was both long and wide.
      sizes.add(new int[] {1200, 201});
    }
    List<Case> cases = new ArrayList<>();
    for (int[] size : sizes) {
      List<Case> all =
          Stream.of(Kind.values())
              .filter(job::suits)
              .map(kind -> crossing(job, kind, size[0], size[1]))
              .filter(Case::isAffordable)
              .toList();
      // The kinds take turns, from mixed units at the first width on.
      int turn = sizes.indexOf(size) % Math.max(1, all.size());
      boolean everyKind = !ONLY.isEmpty() || size[0] * size[1] > 0;
      cases.addAll(everyKind || all.isEmpty() ? all : List.of(all.get(turn)));
    }
    return cases.stream();
  }

  /** One more row than those given, or else one more column. A size of 0 is the usual one. */
  private static Case crossing(Job job, Kind kind, int rows, int width) {
    return new Case(
        job,
        kind,
        rows > 0 ? rows : USUAL_ROWS,
        width > 0 ? width : kind.usualWidth,
        List.of(rows > 0 ? Change.ONE_MORE_ROW : Change.ONE_MORE_COLUMN));
  }

  private void check(Case one, Properties floors) throws Exception {
    double unchanged = one.job.score(Trial.of(one.kind, one.rows, one.width, 0, 0), folder);
    List<String> costly = new ArrayList<>();
    for (Change change : one.changes) {
      try {
        double score = one.job.score(change.apply(one.kind, one.rows, one.width), folder);
        if (!(score >= unchanged - one.job.allowance)) {
          costly.add(String.format(Locale.ROOT, "%s %.3f", change, score));
        }
      } catch (IllegalArgumentException refusal) {
        costly.add(change + " is refused: " + refusal.getMessage());
      }
    }
    if (!ONLY.isEmpty()) {
      System.out.printf(Locale.ROOT, "steadiness: %s %.3f %s%n", one.name(), unchanged, costly);
    }
    assertThat(costly).as("changes that cost much of %.3f", unchanged).isEmpty();
    if (one.changes.size() > 1) {
      // A job that always failed would be steady too.
      double floor = Double.parseDouble(floors.getProperty(one.job + "." + one.kind));
      assertThat(unchanged).isGreaterThanOrEqualTo(floor - one.job.allowance);
    }
  }
}
