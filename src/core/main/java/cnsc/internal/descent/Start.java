package cnsc.internal.descent;

import cnsc.internal.linalg.Randomness;
import cnsc.internal.linalg.Vectors;
import cnsc.internal.linalg.Workers;
import cnsc.internal.loss.Dictionary;
import cnsc.internal.loss.poisson.PoissonLoss;
import cnsc.internal.loss.squared.SquaredLoss;
import cnsc.internal.prepare.Block;
import cnsc.internal.prepare.Means;
import cnsc.internal.prepare.Preparation;
import cnsc.internal.prepare.PreparedRows;
import cnsc.internal.prepare.Views;
import cnsc.spi.Choices.Compression;
import cnsc.spi.Table;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import org.apache.commons.math3.util.MathArrays;
import org.jspecify.annotations.Nullable;

/**
 * The one place where atoms get their first values: from a descent on an easier problem, from
 * singular vectors, or by chance. One object serves all starts of a job.
 */
public final class Start {

  /** Heavy rows are drawn again and again, so a start gives up after so many draws an atom. */
  private static final int DRAWS_PER_ATOM = 8;

  /** A sample with so many rows for each atom spreads a large dictionary over the data. */
  private static final int ROWS_PER_ATOM = 10;

  /** Further iterations would only fit the atoms to that sample's noise. */
  private static final int SAMPLE_ITERATIONS = 6;

  private final Schedule schedule;
  private final Dictionary given;
  private final @Nullable Start easier;

  /**
   * Takes a dictionary with the atoms that the user gave, if any; those come first in each start.
   */
  public Start(Schedule schedule, Dictionary given) {
    this.schedule = schedule;
    this.given = given;
    Method method = schedule.method();
    easier = given.size() < method.atoms() && method.iterations() > 0 ? easier() : null;
  }

  /**
   * The atoms of a start, counted from 0. Later starts are random, so that they show which atoms
   * recur.
   */
  public Dictionary atoms(int number, Workers workers) {
    Method method = schedule.method();
    float[][] atoms =
        easier == null
            ? found(number)
            : easier
                .schedule
                .quietlyOn(workers)
                .descend(Descent.from(easier.atoms(number, workers)))
                .dictionary()
                .atoms();
    boolean moves = method.iterations() > 0;
    boolean solved = easier != null && easier.schedule.method().loss().equals(method.loss());
    float[][] start = new float[atoms.length][];
    for (int j = 0; j < atoms.length; j++) {
      float[] atom = j < given.size() ? given.atoms()[j] : atoms[j];
      start[j] =
          moves && !solved && !given.constraint().fixed().get(j)
              ? method.loss().startingAt(atom)
              : atom;
    }
    return given.withAtoms(start);
  }

  /**
   * Counts start from the same fit with their heavy rows weighed down, and that from the squared
   * error of their square roots, whose noise is about even. Rows with gaps start from the same rows
   * with the columns' means in the gaps. Ratings have too few values for either. A large dictionary
   * starts from a sample.
   */
  private @Nullable Start easier() {
    Method method = schedule.method();
    boolean counts = method.loss() instanceof PoissonLoss;
    PreparedRows rows =
        schedule.sketch().narrowing() == null
            ? schedule.sketch().rows()
            : schedule.rows().prepared();
    float[] weights = counts ? PoissonLoss.tempered(rows.block()) : rows.block().weights();
    if (!Arrays.equals(weights, rows.block().weights())) {
      Block lighter = rows.block().select(MathArrays.natural(weights.length), weights);
      return on(new PreparedRows(rows.table(), rows.preparation(), lighter, rows.masks()), method);
    }
    if (method.solvers().sparseCodes() && !counts && !rows.hasMasks()) {
      int wanted = ROWS_PER_ATOM * method.atoms();
      boolean samples =
          rows.block().size() > 2 * wanted && method.sketching().compression() != Compression.NONE;
      PreparedRows few = samples ? rows.sample(wanted, method.seed()) : rows;
      return few.block().size() < rows.block().size()
          ? on(few, method.briefly(SAMPLE_ITERATIONS))
          : null;
    }
    if (rows.preparation().zerosAreMissing()
        || !(counts ? method.solvers().areAccelerated() : rows.hasMasks())) {
      return null;
    }
    Table table = counts ? Views.rooted(rows.block().asTable()) : withMeansInGaps(rows);
    Block block =
        rows.block()
            .layout()
            .load(table, Preparation.none(table), weights, schedule.loop().workers());
    return on(PreparedRows.of(block), method.withLoss(new SquaredLoss()));
  }

  private Start on(PreparedRows rows, Method method) {
    Schedule own = Schedule.of(TrainingRows.of(rows), method, schedule.loop().quiet());
    return new Start(own, given.with(method.loss(), given.constraint()));
  }

  private static Table withMeansInGaps(PreparedRows rows) {
    double[] means = Means.of(rows.table(), rows.preparation());
    return Views.prepared(rows.table(), rows.preparation(), (row, i) -> row.fillGaps(means));
  }

  /**
   * The given atoms, then singular vectors in a first start that they suit, then rows of the data.
   * The papers' solvers and ratings get noise instead, as do atoms for which the rows give out.
   */
  private float[][] found(int number) {
    Method method = schedule.method();
    PreparedRows rows = schedule.rows().prepared();
    SplittableRandom random = Randomness.START.generator(method.seed(), number);
    List<float[]> atoms = new ArrayList<>(List.of(given.atoms()));
    boolean ratings = rows.preparation().zerosAreMissing();
    if (method.solvers().areAccelerated() && !ratings) {

      if (number == 0 && atoms.isEmpty()) {
        atoms.addAll(SingularStart.atoms(schedule));
      }
      atoms.addAll(drawn(method.atoms() - atoms.size(), random));
    }
    double[] means =
        ratings ? Means.of(rows.table(), rows.preparation()) : new double[rows.block().width()];
    while (atoms.size() < method.atoms()) {
      Workers.stopIfInterrupted();
      atoms.add(noise(means, random));
    }
    return atoms.toArray(float[][]::new);
  }

  /**
   * Up to so many different rows as unit atoms, each drawn with a chance that follows its energy.
   */
  private List<float[]> drawn(int count, SplittableRandom random) {
    Block block = schedule.rows().prepared().block();
    double[] cumulative = new double[block.size()];
    double sum = 0;
    for (int i = 0; i < cumulative.length; i++) {
      sum += block.weights()[i] * block.squaredLength(i);
      cumulative[i] = sum;
    }
    Set<Integer> seen = new HashSet<>();
    List<float[]> atoms = new ArrayList<>();
    for (int draw = 0; atoms.size() < count && draw < DRAWS_PER_ATOM * count && sum > 0; draw++) {
      Workers.stopIfInterrupted();
      int found = Arrays.binarySearch(cumulative, random.nextDouble(sum));
      int row = found < 0 ? -found - 1 : found;
      float[] atom = given.constraint().admit(block.row(row));
      if (seen.add(row) && Vectors.normalise(atom) > 0) {
        atoms.add(atom);
      }
    }
    return atoms;
  }

  /** A unit atom of uniform noise, which is larger in the columns with larger means. */
  private static float[] noise(double[] means, SplittableRandom random) {
    double typical =
        Math.max(Float.MIN_NORMAL, MathArrays.safeNorm(means) / Math.sqrt(means.length));
    float[] atom = new float[means.length];
    for (int c = 0; c < atom.length; c++) {
      atom[c] = (float) (Math.abs(means[c]) / typical + 0.5) * (1 - random.nextFloat());
    }
    Vectors.normalise(atom);
    return atom;
  }
}
