package cnsc.internal.loss;

import cnsc.internal.linalg.Cholesky;
import cnsc.internal.linalg.Vectors;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.StatUtils;

/**
 * The posterior over the sets of atoms that one row may hold. Each atom is present with a prior
 * probability, and its code is then uniform up to the row's length (spike and slab). Laplace's
 * method integrates the codes out:
 *
 * <pre>cost = RSS / 2φ + ½ log det H + Σ (log(length / √(2πφ)) − logit π)</pre>
 *
 * <p>Backward elimination finds a good set. A best-first search then adds, drops and swaps single
 * atoms, and keeps every set that comes near the best.
 */
final class Supports {
  /** A set that costs this much more than the best has under a thousandth of its probability. */
  private static final double WINDOW = 7;

  /**
   * The search expands at most so many sets, and fewer where they are so large that it would spend
   * more multiply-adds.
   */
  private static final int MOST_EXPANDED = 60;

  private static final double MOST_WORK = 2e7;

  /** An atom with less than this share outside the others' span adds nothing to them. */
  private static final double INDEPENDENT = 1e-9;

  /** A set of atoms with its least-squares code, and minus the log of its posterior. */
  record Support(Code code, double cost) {}

  private final Likelihood row;
  private final boolean signed;
  private final GramRows gram;

  /** The factor reads a newcomer's products with its members here, so only they need whole rows. */
  private final double[] newcomer;

  private final double[] diagonal;
  private final Cholesky factor;
  private final double[] forward;
  private final double[] penalties;
  private final double dispersion;
  private final int freedom;
  private final Set<BitSet> seen = new HashSet<>();
  private final Set<BitSet> extended = new HashSet<>();
  private final List<Support> found = new ArrayList<>();
  private final PriorityQueue<Support> open =
      new PriorityQueue<>(Comparator.comparingDouble(Support::cost));
  private double least = Double.POSITIVE_INFINITY;

  /** Searches, given each atom's prior probability. */
  Supports(Likelihood row, double[] inclusion, boolean signed) {
    this.row = row;
    this.signed = signed;
    int r = inclusion.length;
    double[] values = row.bestCode(signed).values();
    gram = row.gram();
    diagonal = gram.diagonal();
    newcomer = new double[r];
    factor = new Cholesky(Collections.nCopies(r, newcomer).toArray(double[][]::new));
    forward = new double[r];
    int[] used = IntStream.range(0, r).filter(j -> values[j] != 0).toArray();
    freedom = (int) row.values() - used.length;
    dispersion = row.dispersion(row.squares() - Vectors.dot(values, row.rhs()), used.length);
    penalties =
        Arrays.stream(inclusion)
            .map(
                chance ->
                    Math.log(
                        row.length() / Math.sqrt(2 * Math.PI * dispersion) * (1 - chance) / chance))
            .toArray();
    if (used.length > 0) {
      keep(enter(eliminate(used)));
    }
    double work = 0;
    for (int expanded = 0;
        expanded < MOST_EXPANDED
            && work < MOST_WORK
            && !open.isEmpty()
            && open.peek().cost() < least + WINDOW;
        expanded++) {
      int[] atoms = open.remove().code().atoms();
      work += r * Math.pow(atoms.length + 1.0, 3);
      for (int dropped = -1; dropped < atoms.length; dropped++) {
        addEach(without(atoms, dropped));
      }
    }
    found.sort(Comparator.comparingDouble(Support::cost));
  }

  /** The sets that were found, the most probable first; none if no atom lowers the loss. */
  List<Support> best() {
    return found;
  }

  /** The values that are left to estimate the noise from, beside a fit on all atoms. */
  int freedom() {
    return freedom;
  }

  /** The cost of a set minus that of the best set. */
  double saving(int[] atoms) {
    return enter(atoms) - least;
  }

  /** A set's cost with the loss's exact error in place of RSS. */
  double exactCost(int[] atoms, double error) {
    double cost = enter(atoms);
    return cost
        + (row.errorScale() * error - row.squares() + Vectors.dot(forward, forward, factor.size()))
            / (2 * dispersion);
  }

  /**
   * The least-squares code of the best set with one more atom, which comes last; empty if the set
   * holds or spans that atom.
   */
  Code withAtom(int atom) {
    int[] atoms = found.isEmpty() ? new int[0] : found.get(0).code().atoms();
    enter(atoms);
    if (Arrays.binarySearch(atoms, atom) < 0) {
      join(atom);
    }
    return factor.size() > atoms.length
        ? new Code(members(), code())
        : new Code(new int[0], new double[0]);
  }

  /** The posterior covariance of a set's code, φH⁻¹. */
  double[][] covariance(int[] atoms) {
    enter(atoms);
    double[][] covariance = new double[atoms.length][atoms.length];
    for (int p = 0; p < factor.size(); p++) {
      covariance[p][p] = dispersion;
      factor.solve(covariance[p]);
    }
    return covariance;
  }

  /**
   * Drops one atom after another, first any of the wrong sign and then the one whose going lowers
   * the cost most.
   */
  private int[] eliminate(int[] start) {
    enter(start);
    int[] atoms = members();
    double[][] covariance = covariance(atoms);
    double[] code = code();
    BitSet dropped = new BitSet();
    double[] savings = new double[atoms.length];
    while (dropped.cardinality() < atoms.length - 1) {
      Arrays.setAll(
          savings, p -> dropped.get(p) ? 0 : savingWithout(atoms[p], code[p], covariance[p][p]));
      int worst = Vectors.largest(savings);
      if (savings[worst] <= 0) {
        break;
      }
      dropped.set(worst);
      // Given that one code is 0, the others have a conditional normal distribution.
      for (int p = dropped.nextClearBit(0); p < atoms.length; p = dropped.nextClearBit(p + 1)) {
        double slope = covariance[p][worst] / covariance[worst][worst];
        code[p] -= slope * code[worst];
        Vectors.addScaled(-slope, covariance[worst], covariance[p]);
      }
    }
    return IntStream.range(0, atoms.length)
        .filter(p -> !dropped.get(p))
        .map(p -> atoms[p])
        .toArray();
  }

  private double savingWithout(int atom, double code, double variance) {
    return code <= 0 && !signed
        ? Double.POSITIVE_INFINITY
        : penalties[atom] + Math.log(dispersion / variance) / 2 - code * code / variance / 2;
  }

  /**
   * Keeps a set, and each set with one more atom, if they come near the best. Neighbouring sets
   * share most of their subsets, and a second try would find nothing new.
   */
  private void addEach(int[] atoms) {
    if (!extended.add(setOf(atoms))) {
      return;
    }
    double cost = enter(atoms);
    keep(cost);
    int size = factor.size();
    // A further atom's code would have the sign of its product with the residual.
    double[] products = row.descent(new Code(members(), code()));
    double[] outside = outsideSpan();
    for (int j = 0; j < penalties.length; j++) {
      boolean open = (signed || products[j] > 0) && outside[j] > INDEPENDENT * diagonal[j];
      if (open && cost + change(j, products[j], outside[j]) <= least + WINDOW) {
        double more = Arrays.binarySearch(atoms, j) < 0 ? join(j) : 0;
        if (factor.size() > size) {
          keep(cost + more);
          factor.remove(size);
        }
      }
    }
  }

  /** Each atom's squared length outside the span of the factor's members. */
  private double[] outsideSpan() {
    double[] outside = diagonal.clone();
    double[][] along = new double[factor.size()][];
    for (int p = 0; p < along.length; p++) {
      double[] own = gram.row(factor.member(p)).clone();
      for (int q = 0; q < p; q++) {
        Vectors.addScaled(-along[q][factor.member(p)], along[q], own);
      }
      double inverse = 1 / factor.pivot(p);
      for (int j = 0; j < own.length; j++) {
        own[j] *= inverse;
        outside[j] -= own[j] * own[j];
      }
      along[p] = own;
    }
    return outside;
  }

  /**
   * The change in cost from one more atom, given its product with the residual and its squared
   * length outside the members' span.
   */
  private double change(int atom, double product, double outside) {
    return penalties[atom] + (Math.log(outside) - product * product / outside / dispersion) / 2;
  }

  /** Makes these atoms the factor's members, and returns their cost. */
  private double enter(int[] atoms) {
    factor.clear();
    double cost = row.squares() / (2 * dispersion);
    for (int j : atoms) {
      cost += join(j);
    }
    return cost;
  }

  /**
   * Adds an atom to the factor, unless it depends on the members, and returns the change in cost.
   */
  private double join(int atom) {
    int p = factor.size();
    for (int q = 0; q < p; q++) {
      newcomer[factor.member(q)] = gram.row(factor.member(q))[atom];
    }
    newcomer[atom] = diagonal[atom];
    if (!factor.add(atom, INDEPENDENT)) {
      return 0;
    }
    forward[p] = row.rhs()[atom];
    factor.substitute(forward, p);
    return change(atom, forward[p] * factor.pivot(p), factor.pivot(p) * factor.pivot(p));
  }

  /**
   * Keeps the factor's members, if they are new, near the best, and have codes of the right sign.
   */
  private void keep(double cost) {
    if (cost > least + WINDOW || factor.size() == 0) {
      return;
    }
    BitSet set = setOf(members());
    double[] code = seen.add(set) ? code() : new double[0];
    if (code.length > 0 && (signed || StatUtils.min(code) > 0)) {
      int[] atoms = set.stream().toArray();
      Support support =
          new Support(
              new Code(
                  atoms,
                  Vectors.picked(new Code(members(), code).toArray(penalties.length), atoms)),
              cost);
      found.add(support);
      open.add(support);
      least = Math.min(least, cost);
    }
  }

  private int[] members() {
    int[] members = new int[factor.size()];
    Arrays.setAll(members, factor::member);
    return members;
  }

  private static BitSet setOf(int[] atoms) {
    BitSet set = new BitSet();
    for (int j : atoms) {
      set.set(j);
    }
    return set;
  }

  private double[] code() {
    double[] code = Arrays.copyOf(forward, factor.size());
    factor.solveUpper(code);
    return code;
  }

  private static int[] without(int[] atoms, int place) {
    return IntStream.range(0, atoms.length).filter(p -> p != place).map(p -> atoms[p]).toArray();
  }
}
