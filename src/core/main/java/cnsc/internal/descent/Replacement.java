package cnsc.internal.descent;

import cnsc.internal.linalg.Products;
import cnsc.internal.linalg.Randomness;
import cnsc.internal.linalg.Span;
import cnsc.internal.linalg.SparseVector;
import cnsc.internal.linalg.Vectors;
import cnsc.internal.loss.Dictionary;
import cnsc.internal.loss.EarlierRows;
import cnsc.internal.loss.Factors;
import cnsc.internal.loss.Problem;
import cnsc.internal.prepare.Block;
import cnsc.internal.prepare.Layout;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.util.MathArrays;
import org.jspecify.annotations.Nullable;

/**
 * Gives the atoms that are needed least to {@link Candidates}, under every loss. That revives
 * unused atoms, and finds parts that few rows have, which a start is likely to miss.
 *
 * <p>An atom is spare if it is nearly a mix of others, whose codes can take over, or if its codes
 * are nearly a mix of others', whose atoms can. Costs and gains are estimated by least squares and
 * without signs, so the loop checks the result under the true loss.
 */
final class Replacement {
  /** Candidates with a larger cosine are after the same part. */
  private static final double SIMILAR = 0.3;

  /**
   * A candidate's gain is divided by its squared distance from the atoms' span, since the other
   * codes can make room for it. The distance counts as at least this, as signs limit that room.
   */
  private static final double LEAST_OUTSIDE = 0.3;

  /** One candidate from each size of draw, beside those for unused atoms. */
  private static final int CANDIDATES = 10;

  /**
   * Candidates are sought in a sample of about so many values, which costs about one iteration.
   * Many fits on one projection have cheaper iterations, and take fewer of the costly sparse
   * values.
   */
  private static final double VALUES = 2e6;

  private final Problem problem;
  private final Method method;
  private final int iteration;
  private final SparseVector[] codes;

  /** GᵀWG, of an update's earlier rows too. */
  private final double[][] codeGram;

  /** Takes a problem whose codes are known, after so many iterations. */
  Replacement(Problem problem, Method method, int iteration) {
    this.problem = problem;
    this.method = method;
    this.iteration = iteration;
    codes = problem.start().codes();
    EarlierRows earlier = problem.earlier();
    codeGram = earlier == null ? new double[problem.size()][problem.size()] : earlier.codeGram();
    for (int i = 0; i < codes.length; i++) {
      codes[i].addOuterTo(problem.block().weights()[i], codeGram);
    }
  }

  /**
   * The descent with each replacement that promises to gain more than the tolerance; null if none
   * does.
   */
  @Nullable Descent applyTo(Descent descent) {
    if (problem.constraint().fixed().cardinality() == problem.size()) {
      return null;
    }
    Map<Integer, float[]> chosen = choose();
    if (chosen.isEmpty()) {
      return null;
    }
    float[][] atoms = problem.atoms().clone();
    BitSet replaced = (BitSet) descent.replaced().clone();
    chosen.forEach((j, atom) -> atoms[j] = method.loss().startingAt(atom));
    chosen.keySet().forEach(replaced::set);
    int[] kept =
        IntStream.range(0, atoms.length).map(j -> chosen.containsKey(j) ? -1 : j).toArray();
    Factors factors =
        new Factors(
            problem.dictionary().withAtoms(atoms).withPrior(null),
            Arrays.stream(codes).map(code -> code.moved(kept)).toArray(SparseVector[]::new));
    return new Descent(factors, descent.loss(), descent.history(), false, replaced);
  }

  /** The new atoms, by the places that they take. */
  private Map<Integer, float[]> choose() {
    Deque<Integer> unused = new ArrayDeque<>();
    IntStream.range(0, problem.size())
        .filter(j -> codeGram[j][j] == 0 && !problem.constraint().fixed().get(j))
        .forEach(unused::add);
    Candidates search = onSample();
    double energy = problem.block().energy();
    double worthwhile = method.tolerance() * StoppingRule.scale(search.error() / energy) * energy;
    // More atoms than attributes all lie in each other's span, so a large dictionary goes by use.
    boolean bySpan = !Dictionary.isLarge(problem.size());
    Span ofAtoms =
        bySpan ? new Span(Products.gram(problem.atoms(), null, problem.workers())) : null;
    Span ofCodes = bySpan ? new Span(codeGram) : null;
    ToDoubleFunction<Candidates.Candidate> gain =
        found ->
            found.gain()
                / Math.max(
                    LEAST_OUTSIDE, ofAtoms == null ? 0 : 1 - ofAtoms.inside(found.overlaps()));
    List<Candidates.Candidate> found =
        search.find(
            CANDIDATES + unused.size(), Randomness.EXCHANGE.generator(method.seed(), iteration));
    double[] gains = found.stream().mapToDouble(gain).toArray();
    Map<Integer, float[]> chosen = new TreeMap<>();
    for (int t : Vectors.descendingOrder(gains)) {
      float[] atom = found.get(t).atom();
      double[] costs = new double[problem.size()];
      Arrays.setAll(
          costs, j -> chosen.containsKey(j) ? Double.POSITIVE_INFINITY : cost(j, ofAtoms, ofCodes));
      int spare = Vectors.largest(MathArrays.scale(-1, costs));
      boolean isNew =
          chosen.values().stream().noneMatch(other -> Math.abs(Vectors.dot(atom, other)) > SIMILAR);
      if (isNew && gains[t] - costs[spare] > worthwhile) {
        chosen.put(spare, atom);
        unused.remove(spare);
        Stream.of(ofAtoms, ofCodes).filter(Objects::nonNull).forEach(span -> span.remove(spare));
      }
    }
    // An unused atom costs nothing to move. The penalty may keep a residual out of use, but not a
    // row.
    for (Candidates.Candidate candidate : found) {
      if (!unused.isEmpty() && Vectors.dot(candidate.row(), candidate.row()) > 0) {
        chosen.put(unused.remove(), candidate.row());
      }
    }
    return chosen;
  }

  private Candidates onSample() {
    Block block = problem.block();
    boolean cheap = method.comparesFits() && block.layout() == Layout.SPARSE;
    double values = cheap ? VALUES / Plan.SPARSE_COST : VALUES;
    int wanted = (int) Math.max(2.0 * problem.size(), values * block.size() / block.stored());
    Block sample = block.sample(wanted, method.seed() + iteration);
    int[] places =
        IntStream.range(0, sample.size())
            .map(i -> sample == block ? i : sample.placeInWhole(i))
            .toArray();
    SparseVector[] own = Arrays.stream(places).mapToObj(i -> codes[i]).toArray(SparseVector[]::new);
    return new Candidates(
        problem.rows().chosen(places, sample),
        new Factors(problem.dictionary(), own),
        problem.workers());
  }

  /** About how much the squared error rises without an atom. */
  private double cost(int j, @Nullable Span ofAtoms, @Nullable Span ofCodes) {
    if (problem.constraint().fixed().get(j)) {
      return Double.POSITIVE_INFINITY;
    }
    return ofAtoms == null || ofCodes == null
        ? codeGram[j][j]
        : Math.min(codeGram[j][j] * ofAtoms.squaredDistance(j), ofCodes.squaredDistance(j));
  }
}
