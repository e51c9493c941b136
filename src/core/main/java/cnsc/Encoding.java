package cnsc;

import cnsc.internal.linalg.Ranges;
import cnsc.internal.linalg.Vectors;
import cnsc.internal.linalg.Workers;
import cnsc.internal.loss.Code;
import cnsc.internal.loss.Dictionary;
import cnsc.internal.task.byclass.ClassCoder;
import cnsc.internal.task.cluster.ClusterCount;
import cnsc.internal.task.cluster.Points;
import cnsc.internal.task.cluster.Rules;
import cnsc.spi.ClusterSettings;
import cnsc.spi.Refusal;
import cnsc.spi.Row;
import cnsc.spi.Setting;
import cnsc.spi.Table;
import cnsc.spi.TableView;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.commons.math3.util.MathArrays;

/** Rows with their codes. Immutable while the rows do not change, which it refers to. */
public final class Encoding {

  /** Enough rows to outweigh the cost of handing a task to a thread. */
  private static final int ROWS_PER_TASK = 256;

  private final Model model;
  private final Table rows;
  private final int threads;

  /** As lengths, from which rows are rebuilt, and in the model's units. */
  private final Code[] codes;

  private final Code[] shown;
  private final Reconstruction reconstruction;

  Encoding(Model model, Table rows, Code[] lengths, int threads) {
    this.model = model;
    this.rows = rows;
    this.threads = threads;
    boolean plain = model.units() == Units.LENGTHS;
    codes = plain ? lengths : new Code[lengths.length];
    shown = plain ? ofWholeRows(lengths) : new Code[lengths.length];
    reconstruction = Reconstruction.of(model, rows, codes, threads);
    if (!plain) {
      try (Workers workers = new Workers(threads)) {
        workers.run(
            Ranges.ofAtMost(ROWS_PER_TASK, lengths.length),
            10.0 * lengths.length * model.size() * model.attributes(),
            (from, to, scratch) -> refit(lengths, from, to));
      }
    }
  }

  /** Codes by class, whose shares follow from more than their lengths. */
  Encoding(Model model, Table rows, ClassCoder.Coded coded) {
    this.model = model;
    this.rows = rows;
    threads = 1;
    codes = coded.lengths();
    shown = coded.shares();
    reconstruction = Reconstruction.of(model, rows, codes, 1);
  }

  /** A row that was shortened for its stray value gets its size back in its code. */
  private Code[] ofWholeRows(Code[] lengths) {
    if (!dictionary().preparation().trimming().shortens()) {
      return lengths;
    }
    double[] ones = Vectors.ones(model.size());
    return IntStream.range(0, lengths.length)
        .mapToObj(i -> lengths[i].times(ones, dictionary().rowLength(rows, i)))
        .toArray(Code[]::new);
  }

  private void refit(Code[] lengths, int from, int to) {
    for (int i = from; i < to; i++) {
      codes[i] = model.encoder(1).refit(rows, i, lengths[i]);
      shown[i] =
          model.units() == Units.SHARES
              ? codes[i].times(model.perLength(), 1).asShares()
              : codes[i].times(model.perLength(), dictionary().rowLength(rows, i));
    }
  }

  private Dictionary dictionary() {
    return model.fitted().dictionary();
  }

  /** The model that gave the codes. */
  public Model model() {
    return model;
  }

  /** The number of rows. */
  public int size() {
    return codes.length;
  }

  /**
   * A copy of a row's code, in the model's {@link Model#units} and with {@link Model#codeSize}
   * values.
   */
  public double[] code(int row) {
    return shown[row].toArray(model.codeSize());
  }

  /** How much of one atom a row holds. */
  public double code(int row, int atom) {
    return shown[row].get(Objects.checkIndex(atom, model.codeSize()));
  }

  /**
   * The 95% intervals of a row's amounts or shares, which allow for the choice of atoms: the lower
   * ends by atom, and then the upper ends. Lengths have none.
   */
  public double[][] intervals(int row) {
    if (model.units() == Units.LENGTHS) {
      throw Refusal.format(
          "Intervals are of amounts or shares: set %s to one of those.", Setting.UNITS);
    }
    if (!model.atomClasses().isEmpty()) {
      throw new Refusal("Codes by class have no intervals: leave those out.");
    }
    boolean shares = model.units() == Units.SHARES;
    double[][] ends =
        model
            .encoder(1)
            .intervals(
                rows,
                row,
                MathArrays.scale(shares ? 1 : dictionary().rowLength(rows, row), model.perLength()),
                shares);
    double[] code = code(row);
    Arrays.setAll(ends[0], j -> Math.min(ends[0][j], code[j]));
    Arrays.setAll(ends[1], j -> Math.max(shares ? Math.min(1, ends[1][j]) : ends[1][j], code[j]));
    return ends;
  }

  /** A row as its code rebuilds it, in the model's attributes: denoised, and with gaps filled. */
  public double[] rebuilt(int row) {
    return reconstruction.row(row);
  }

  /**
   * One value of {@link #rebuilt(int)}, such as a predicted rating, without the cost of the others.
   * An image is rebuilt whole, once for all its values that are asked for in turn.
   */
  public double rebuilt(int row, int attribute) {
    return reconstruction.value(row, Objects.checkIndex(attribute, model.attributes()));
  }

  /**
   * A row as it was given, with the {@link #rebuilt(int) rebuilt} values in its gaps alone. A row
   * of nothing but gaps gets the training means.
   */
  public double[] filled(int row) {
    double[] values = rows.values(row);
    boolean zerosAreMissing = dictionary().preparation().zerosAreMissing();
    int[] gaps =
        IntStream.range(0, values.length)
            .filter(c -> Double.isNaN(values[c]) || (zerosAreMissing && !Row.isListed(values[c])))
            .toArray();
    List<Schema.Usual> usual = model.schema().usual();
    if (gaps.length == values.length && !usual.isEmpty()) {
      return usual.stream().mapToDouble(Schema.Usual::mean).toArray();
    }
    if (gaps.length > 0) {
      double[] rebuilt = rebuilt(row);
      Arrays.stream(gaps).forEach(c -> values[c] = rebuilt[c]);
    }
    return values;
  }

  /** The Euclidean distance between a row's observed values and the rebuilt ones. */
  public double residual(int row) {
    return reconstruction.residual(row);
  }

  /** The cosine between a row's observed values and the rebuilt ones: 1 is a perfect fit. */
  public double cosine(int row) {
    return reconstruction.cosine(row);
  }

  /**
   * Clusters these rows, under their weights, on the dictionary as it is. With −1 it chooses their
   * number.
   */
  public Clusters cluster(int clusters, Assignment rule, long seed) {
    model.requireWholeRows(Cnsc.CLUSTER_THE_CODES);
    try (Workers workers = new Workers(threads)) {
      Supplier<Points> points = Points.whenNeeded(rows, dictionary()::preparation, seed, workers);
      int count = ClusterCount.of(clusters, rule, model.size(), points, seed).clusters();
      return cluster(count, rule, points, seed, workers);
    }
  }

  Clusters cluster(
      int clusters, Assignment rule, Supplier<Points> points, long seed, Workers workers) {
    ClusterSettings.requireAtoms(model.size(), clusters, rule);
    Rules rules = new Rules(rows, this::code, model.fitted(), points, seed, workers);
    return model.with(rules.cluster(clusters, rule)).clusters().orElseThrow();
  }

  /** The codes as rows, under the weights of those that they stand for. */
  Table asTable() {
    List<String> names = model.codeNames();
    return new TableView(rows) {
      @Override
      public int width() {
        return names.size();
      }

      @Override
      public List<String> names() {
        return names;
      }

      @Override
      public boolean isIndicator(int column) {
        return false;
      }

      @Override
      public void read(int index, Row row) {
        System.arraycopy(code(index), 0, row.startDense(width()), 0, width());
      }
    };
  }

  double[][] codes() {
    return IntStream.range(0, size()).mapToObj(this::code).toArray(double[][]::new);
  }
}
