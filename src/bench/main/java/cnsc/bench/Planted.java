package cnsc.bench;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import weka.core.Attribute;
import weka.core.DenseInstance;
import weka.core.Instances;
import weka.core.SparseInstance;

/** Seeded tables with 25 parts and some noise, in any shape. */
record Planted(int rows, int columns, double density) {
  private static final int PARTS = 25;
  private static final int PARTS_IN_A_ROW = 4;

  Instances instances() {
    ArrayList<Attribute> attributes = new ArrayList<>();
    IntStream.range(0, columns).forEach(c -> attributes.add(new Attribute("x" + c)));
    Instances data = new Instances("planted", attributes, rows);
    SplittableRandom random = new SplittableRandom(1);
    int size =
        (int) Math.min(columns, columns * density * (density < 1 ? 2.0 : 1.0) / PARTS_IN_A_ROW);
    int[][] parts =
        Stream.generate(() -> random.ints(size, 0, columns).toArray())
            .limit(PARTS)
            .toArray(int[][]::new);
    double[] values = new double[columns];
    for (int i = 0; i < rows; i++) {
      Arrays.fill(values, 0);
      for (int part = 0; part < PARTS_IN_A_ROW; part++) {
        double code = random.nextDouble();
        for (int c : parts[random.nextInt(PARTS)]) {
          // Sparse rows show half of each part, as a text uses some of a topic's words.
          values[c] +=
              density == 1 || random.nextBoolean() ? code * (0.5 + random.nextDouble()) : 0;
        }
      }
      data.add(density == 1 ? new DenseInstance(1, values.clone()) : new SparseInstance(1, values));
    }
    return data;
  }
}
