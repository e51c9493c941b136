package cnsc.internal.pure;

import cnsc.internal.linalg.Vectors;
import cnsc.internal.linalg.Workers;
import cnsc.internal.loss.Code;
import cnsc.internal.loss.Dictionary;
import cnsc.internal.loss.EarlierRows;
import cnsc.internal.loss.Encoder;
import cnsc.internal.prepare.Block;
import cnsc.internal.prepare.Mask;
import cnsc.internal.prepare.PreparedRows;
import java.util.Arrays;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.util.MathArrays;

/**
 * The rows that are unmixed: dense, complete and not empty.
 *
 * @param weights they sum to 1
 * @param standIns so many of the first rows stand for an update's earlier rows
 */
record Scene(float[][] rows, double[] weights, int standIns) {
  /** The rows that place the faces; more move them by far less than the noise does. */
  private static final int MOST_ROWS = 10_000;

  /** The rows are copied with their zeros, so wide ones are fewer: 16 MB of values. */
  private static final int MOST_CELLS = 4_000_000;

  /** However wide the rows are, each face needs some to rest on. */
  private static final int LEAST_ROWS_PER_ATOM = 10;

  /** A sample of rows that are not all empty, with their rebuilt values in their gaps. */
  static Scene of(PreparedRows prepared, Dictionary dictionary, long seed, Workers workers) {
    int wanted = Math.min(MOST_ROWS, MOST_CELLS / prepared.block().width());
    PreparedRows drawn =
        prepared.sample(Math.max(LEAST_ROWS_PER_ATOM * dictionary.size(), wanted), seed);
    Block sample = drawn.block();
    Code[] codes =
        drawn.hasMasks()
            ? new Encoder(dictionary, workers.threads()).encodeBlock(drawn, workers).codes()
            : new Code[0];
    float[][] rows = new float[sample.size()][];
    Arrays.setAll(
        rows, i -> drawn.hasMasks() ? filled(drawn, i, codes[i], dictionary) : sample.row(i));
    return new Scene(rows, Vectors.toDoubles(sample.weights()), 0)
        .only(
            IntStream.range(0, rows.length)
                .filter(i -> sample.weights()[i] > 0 && sample.squaredLength(i) > 0)
                .toArray());
  }

  /**
   * This scene, which has some weight, behind the earlier rows of an update. Those were mixtures of
   * the old atoms, so each old atom stands for its share of them, as a row that holds it alone.
   */
  Scene after(EarlierRows earlier, double weight) {
    double[] sums = earlier.codeSums();
    double toShares = earlier.weight() / Vectors.sum(sums) / weight;
    int[] used = IntStream.range(0, sums.length).filter(j -> sums[j] > 0).toArray();
    float[][] old = Vectors.copy(earlier.old().atoms());
    Arrays.stream(old).forEach(atom -> Vectors.scale(atom, (float) earlier.old().typicalLength()));
    return new Scene(
        Stream.concat(Arrays.stream(used).mapToObj(j -> old[j]), Arrays.stream(rows))
            .toArray(float[][]::new),
        MathArrays.normalizeArray(
            DoubleStream.concat(
                    Arrays.stream(used).mapToDouble(j -> sums[j] * toShares),
                    Arrays.stream(weights))
                .toArray(),
            1),
        used.length);
  }

  /** The rows at some places, which include all stand-ins. */
  Scene only(int[] places) {
    return new Scene(
        Arrays.stream(places).mapToObj(i -> rows[i]).toArray(float[][]::new),
        MathArrays.normalizeArray(Vectors.picked(weights, places), 1),
        standIns);
  }

  int size() {
    return rows.length;
  }

  /** The root mean square length of a row. */
  double typicalLength() {
    return Math.sqrt(
        IntStream.range(0, size())
            .mapToDouble(i -> weights[i] * Vectors.dot(rows[i], rows[i]))
            .sum());
  }

  private static float[] filled(PreparedRows rows, int index, Code code, Dictionary dictionary) {
    float[] row = rows.block().row(index);
    Mask mask = rows.mask(index);
    for (int c : mask.listsGaps() ? mask.columns() : Mask.others(mask.columns(), row.length)) {
      row[c] = (float) (code.mix(dictionary.atoms(), c) / dictionary.preparation().unit());
    }
    return row;
  }
}
