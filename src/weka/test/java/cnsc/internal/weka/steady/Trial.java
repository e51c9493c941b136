package cnsc.internal.weka.steady;

import java.util.function.UnaryOperator;

/** Rows to learn from, new rows to be scored on, and the seed of the scheme. */
record Trial(Sheet training, Sheet test, int seed) {
  private static final int TEST_ROWS = 600;

  /** The seed of the data, which {@code -Dsteadiness.seed} changes. */
  private static final int DATA_SEED = Integer.getInteger("steadiness.seed", 1);

  /** A trial of some rows and columns, and of as many more as are given. */
  static Trial of(Kind kind, int rows, int width, int moreRows, int moreColumns) {
    return new Trial(
        kind.draw(TEST_ROWS, rows + moreRows, width + moreColumns, width, DATA_SEED),
        kind.draw(0, TEST_ROWS, width + moreColumns, width, DATA_SEED),
        1);
  }

  Trial withTraining(Sheet other) {
    return new Trial(other, test, seed);
  }

  /** Changes the training rows and the new rows alike. */
  Trial map(UnaryOperator<Sheet> change) {
    return new Trial(change.apply(training), change.apply(test), seed);
  }
}
