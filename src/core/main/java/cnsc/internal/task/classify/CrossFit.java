package cnsc.internal.task.classify;

import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Predicts each training row by a classifier that has not seen its fold. Leaving out single rows
 * would betray them: the class that a row is taken from becomes a little rarer.
 *
 * @param folds each given row's fold, or −1 if it was not learned from. Copies share their fold
 * @param answers each given row's probabilities, or its number alone; none if it has no fold
 */
public record CrossFit(int[] folds, double[][] answers) {
  public static final CrossFit NONE = new CrossFit(new int[0], new double[0][]);

  /** Trains on some examples as the whole classifier was trained, and scores others. */
  interface Refit {
    double[][] answers(int[] train, int[] test);
  }

  /** The number of folds. */
  public int count() {
    return Arrays.stream(folds).max().orElse(-1) + 1;
  }

  /** Deals each class's examples out to the folds in turn, so that those are stratified. */
  static CrossFit of(Examples examples, Targets targets, int count, Refit refit) {
    int[] dealt = targets.shuffledByClass();
    int[] foldOf = new int[dealt.length];
    IntStream.range(0, dealt.length).forEach(t -> foldOf[dealt[t]] = t % count);
    double[][] answers = new double[dealt.length][];
    for (int f = 0; f < Math.min(count, dealt.length); f++) {
      int fold = f;
      int[] test = IntStream.range(0, dealt.length).filter(i -> foldOf[i] == fold).toArray();
      int[] train = IntStream.range(0, dealt.length).filter(i -> foldOf[i] != fold).toArray();
      double[][] found =
          train.length == 0 ? new double[][] {targets.means()} : refit.answers(train, test);
      IntStream.range(0, test.length).forEach(t -> answers[test[t]] = found[t]);
    }
    return new CrossFit(
        Arrays.stream(examples.ofRows()).map(i -> i < 0 ? -1 : foldOf[i]).toArray(),
        Arrays.stream(examples.ofRows())
            .mapToObj(i -> i < 0 ? new double[0] : answers[i])
            .toArray(double[][]::new));
  }
}
