package cnsc.internal.task.classify;

import cnsc.internal.fit.Sample;
import cnsc.internal.linalg.Vectors;
import cnsc.internal.options.Settings;
import cnsc.internal.prepare.Survey;
import cnsc.internal.prepare.Trimming;
import cnsc.spi.Choices.Scale;
import cnsc.spi.Refusal;
import cnsc.spi.Row;
import cnsc.spi.Setting;
import cnsc.spi.Table;
import cnsc.spi.TableView;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.math3.util.MathArrays;

/**
 * What a classifier learns from: one row for each observation, with the weight of all its {@link
 * Copies}.
 *
 * @param constants sets to 0 the columns that have one value in all rows, as nothing can be learned
 *     of them
 * @param values each row's class as its place among the classes, or its number
 * @param weights with the mean 1
 * @param copies how many of the given rows each stands for
 * @param marked the columns whose gaps tell the target
 * @param ofRows for each given row its example, or −1
 */
record Examples(
    Table table,
    Trimming constants,
    double[] values,
    double[] weights,
    double[] copies,
    int[] marked,
    int[] ofRows) {
  /** Takes the rows that have a weight, and a value that is not NaN. */
  static Examples of(Table all, double[] values, int threads) {
    int[] usable =
        IntStream.range(0, values.length)
            .filter(i -> all.checkedWeight(i) > 0 && !Double.isNaN(values[i]))
            .toArray();
    if (usable.length == 0 || all.width() == 0) {
      throw new Refusal(
          "There is nothing to learn from: no row has attributes, a class and a positive weight.");
    }
    Table given = TableView.chosen(all, usable);
    Trimming constants = constants(given, threads);
    Table rows =
        new TableView(given) {
          @Override
          public void read(int index, Row row) {
            super.read(index, row);
            constants.apply(row);
          }
        };
    double[] known = Vectors.picked(values, usable);
    int[][] copies = Copies.in(rows, known);
    int[] firsts = Arrays.stream(copies).mapToInt(own -> own[0]).toArray();
    double[] sums =
        Arrays.stream(copies)
            .mapToDouble(own -> Arrays.stream(own).mapToDouble(rows::weight).sum())
            .toArray();
    double[] weights =
        Arrays.stream(MathArrays.normalizeArray(sums, sums.length))
            .map(weight -> Math.max(Float.MIN_NORMAL, weight))
            .toArray();
    Table distinct = TableView.weighted(TableView.chosen(rows, firsts), weights);
    int[] ofRows = new int[all.size()];
    Arrays.fill(ofRows, -1);
    for (int e = 0; e < copies.length; e++) {
      for (int copy : copies[e]) {
        ofRows[usable[copy]] = e;
      }
    }
    return new Examples(
        distinct,
        constants,
        Vectors.picked(known, firsts),
        weights,
        Arrays.stream(copies).mapToDouble(own -> own.length).toArray(),
        new int[0],
        ofRows);
  }

  private static Trimming constants(Table table, int threads) {
    Settings settings =
        Settings.DEFAULTS.with(Setting.SCALE, Scale.ROWS).with(Setting.THREADS, threads);
    Survey survey = Sample.whole(table).survey(settings);
    int[] constant = IntStream.range(0, table.width()).filter(survey::isConstant).toArray();
    return new Trimming(constant, new double[constant.length], Double.POSITIVE_INFINITY);
  }

  /** The lines of the summary on what was merged and ignored. */
  List<String> notes() {
    List<String> notes = new ArrayList<>();
    long repeats = Math.round(Vectors.sum(copies)) - copies.length;
    if (repeats > 0) {
      notes.add("Copies: " + repeats + " of the rows repeat others, and are held out with them");
    }
    int constant = constants.constant().length;
    if (constant > 0) {
      notes.add(
          "Ignores: "
              + constant
              + " of the attributes or labels, because they are constant in the training rows");
    }
    if (marked.length > 0) {
      notes.add(
          "Gaps: missing values help to predict the class in "
              + marked.length
              + " of the attributes");
    }
    return notes;
  }

  /** Some of the rows, under the same weights. */
  Examples chosen(int[] rows) {
    return new Examples(
        TableView.chosen(table, rows),
        constants,
        Vectors.picked(values, rows),
        Vectors.picked(weights, rows),
        Vectors.picked(copies, rows),
        marked,
        new int[0]);
  }

  /** The same rows with other values. */
  Examples with(double[] others) {
    return new Examples(table, constants, others, weights, copies, marked, ofRows);
  }

  Examples marking(int[] columns) {
    return new Examples(table, constants, values, weights, copies, columns, ofRows);
  }

  /** The values as indicators of these classes, or as numbers if there are none. */
  Targets targets(List<String> classes) {
    return new Targets(
        classes,
        Arrays.stream(values).mapToInt(value -> classes.isEmpty() ? 0 : (int) value).toArray(),
        classes.isEmpty()
            ? new double[][] {values}
            : IntStream.range(0, classes.size())
                .mapToObj(c -> Arrays.stream(values).map(value -> value == c ? 1 : 0).toArray())
                .toArray(double[][]::new),
        weights,
        copies);
  }
}
