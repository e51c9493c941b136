package cnsc.internal.fit;

import cnsc.internal.linalg.Randomness;
import cnsc.internal.linalg.Vectors;
import cnsc.internal.linalg.Workers;
import cnsc.internal.loss.Problem;
import cnsc.internal.prepare.Block;
import cnsc.internal.prepare.Means;
import cnsc.spi.Setting;
import java.util.Arrays;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.UnaryOperator;
import org.apache.commons.math3.util.MathArrays;

/** The atoms from which the loop sets out. */
public final class Start {
  /** Heavy rows are drawn again and again, so a start gives up after so many draws an atom. */
  private static final int DRAWS_PER_ATOM = 8;

  private Start() {}

  /**
   * Fills the places behind the given atoms: from the loss's easier problem if it has one, or else
   * by chance.
   */
  static void fill(Problem problem) {
    int given = problem.given();
    Problem easier =
        given == problem.size() || problem.settings().get(Setting.ITERATIONS) == 0
            ? null
            : problem.dictionary().loss().easier(problem);
    if (easier == null) {
      draw(problem);
      return;
    }
    float[][] atoms = problem.atoms().clone();
    Arrays.setAll(atoms, j -> j < given ? atoms[j].clone() : atoms[j]);
    solve(easier.with(easier.rows(), easier.dictionary().withAtoms(atoms), easier.settings()));
    System.arraycopy(atoms, given, problem.atoms(), given, atoms.length - given);
  }

  /** Starts and descends with nobody listening, for a caller that needs the atoms alone. */
  public static void solve(Problem problem) {
    fill(problem);
    int budget = problem.settings().get(Setting.ITERATIONS);
    new Loop(budget, Listener.NONE, UnaryOperator.identity())
        .descend(problem, problem.dictionary().loss().stages(problem), budget);
  }

  /**
   * Rows of the data; or uniform noise, for a published method and where the rows give out. Rows of
   * ratings are too incomplete to be drawn, so their noise follows the columns' means.
   */
  private static void draw(Problem problem) {
    Block block = problem.block();
    SplittableRandom random = Randomness.START.generator(problem.seed());
    boolean incomplete = problem.rows().preparation().zerosAreMissing();
    double[] means =
        incomplete
            ? Means.of(problem.rows().table(), problem.rows().preparation())
            : new double[block.width()];
    double typical =
        Math.max(Float.MIN_NORMAL, MathArrays.safeNorm(means) / Math.sqrt(means.length));
    Iterator<Integer> rows =
        rows(
                block,
                problem.isPublished() || incomplete ? 0 : problem.size() - problem.given(),
                random)
            .iterator();
    for (int j = problem.given(); j < problem.size(); j++) {
      Workers.stopIfInterrupted();
      float[] atom =
          problem
              .constraint()
              .admit(rows.hasNext() ? block.row(rows.next()) : new float[block.width()]);
      while (Vectors.normalise(atom) == 0) {
        for (int c = 0; c < atom.length; c++) {
          atom[c] = (float) (Math.abs(means[c]) / typical + 0.5) * random.nextFloat();
        }
      }
      problem.atoms()[j] = atom;
    }
  }

  /** Up to {@code count} different rows, each with a chance that follows its energy. */
  private static Set<Integer> rows(Block block, int count, SplittableRandom random) {
    double[] cumulative = new double[block.size()];
    double sum = 0;
    for (int i = 0; i < cumulative.length; i++) {
      sum += block.weights()[i] * block.squaredLength(i);
      cumulative[i] = sum;
    }
    Set<Integer> rows = new LinkedHashSet<>();
    for (int tries = 0; rows.size() < count && tries < DRAWS_PER_ATOM * count && sum > 0; tries++) {
      int found = Arrays.binarySearch(cumulative, random.nextDouble(sum));
      rows.add(found < 0 ? -found - 1 : found);
    }
    return rows;
  }
}
