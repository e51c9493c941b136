package cnsc.internal.task.classify;

import cnsc.internal.linalg.Workers;
import cnsc.internal.prepare.Interval;
import cnsc.internal.store.FieldReader;
import cnsc.internal.store.FieldWriter;
import cnsc.spi.Row;
import cnsc.spi.Table;
import cnsc.spi.TableView;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.StatUtils;
import org.apache.commons.math3.stat.descriptive.rank.Percentile;

/**
 * What a classifier knows of a numeric class beside its kernel: how it goes on beyond the training
 * rows, its sign, and how far held-out predictions were off.
 *
 * @param trends those of the columns that have one
 * @param bounds on every prediction: a class that never was negative stays so, and the reverse
 * @param errors evenly spaced quantiles of the true value less the held-out prediction; none for
 *     labels, and in the files of earlier releases
 */
public record NumericClass(List<Trend> trends, Interval bounds, double[] errors) {
  public static final NumericClass NONE = new NumericClass(List.of(), Interval.ALL, new double[0]);

  /** Enough quantiles for an interval of 99.5%. */
  private static final int QUANTILES = 400;

  static NumericClass of(Examples examples, HeldOut heldOut, double inflation) {
    double[] truth = heldOut.targets().values()[0];
    double[] misses =
        IntStream.range(0, truth.length)
            .mapToDouble(i -> inflation * (truth[i] - heldOut.scores()[i][0]))
            .toArray();
    // Percentile's default takes the rank p·(n + 1), as a conformal interval does.
    Percentile percentile = new Percentile();
    percentile.setData(misses);
    double[] values = examples.values();
    return new NumericClass(
        Trend.in(examples),
        new Interval(
            StatUtils.min(values) >= 0 ? 0 : Interval.ALL.least(),
            StatUtils.max(values) <= 0 ? 0 : Interval.ALL.most()),
        IntStream.rangeClosed(0, QUANTILES)
            .mapToDouble(q -> percentile.evaluate(Math.max(1e-9, 100.0 * q / QUANTILES)))
            .toArray());
  }

  /**
   * Scores rows at the nearest values inside the trends' ranges, and follows the trends from there.
   */
  double[][] answers(Score score, Table rows, Workers workers) {
    Table inside =
        new TableView(rows) {
          @Override
          public void read(int index, Row row) {
            super.read(index, row);
            row.makeDense(width());
            trends.forEach(trend -> trend.clamp(row.values()));
          }
        };
    double[][] answers = score.of(trends.isEmpty() ? rows : inside, workers);
    for (int i = 0; i < answers.length; i++) {
      double[] values = trends.isEmpty() ? new double[0] : rows.values(i);
      answers[i][0] =
          bounds.clamp(
              answers[i][0] + trends.stream().mapToDouble(trend -> trend.beyond(values)).sum());
    }
    return answers;
  }

  /** The ends of the central interval that holds this share of the true values. */
  double[] interval(double prediction, double confidence) {
    double[] shares =
        IntStream.range(0, errors.length).mapToDouble(q -> q / (errors.length - 1.0)).toArray();
    return DoubleStream.of(1 - confidence, 1 + confidence)
        .map(twice -> bounds.clamp(prediction + Knots.follow(shares, errors, twice / 2)))
        .toArray();
  }

  /** The fields of its section in a classifier's file. */
  public byte[] toBytes() {
    FieldWriter out = new FieldWriter().integer(trends.size());
    trends.forEach(
        t ->
            out.integer(t.column())
                .number(t.range().least())
                .number(t.range().most())
                .number(t.below())
                .number(t.above()));
    return out.number(bounds.least()).number(bounds.most()).numbers(errors).toBytes();
  }

  /** The inverse of {@link #toBytes}. */
  public static NumericClass read(FieldReader in) {
    return new NumericClass(
        Stream.generate(
                () ->
                    new Trend(
                        in.integer(),
                        new Interval(in.number(), in.number()),
                        in.number(),
                        in.number()))
            .limit(in.count(Integer.BYTES))
            .toList(),
        new Interval(in.number(), in.number()),
        in.numbers());
  }
}
