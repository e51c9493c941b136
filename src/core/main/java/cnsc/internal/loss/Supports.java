package cnsc.internal.loss;

import cnsc.internal.linalg.Cholesky;
import cnsc.internal.linalg.Vectors;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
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
  private final double[][] gram;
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
    gram = row.symmetricGram();
    factor = new Cholesky(gram);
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
    while (atoms.length > 1) {
      double[][] covariance = covariance(atoms);
      double[] code = code();
      double[] savings = new double[atoms.length];
      for (int p = 0; p < atoms.length; p++) {
        double variance = covariance[p][p];
        savings[p] =
            code[p] <= 0 && !signed
                ? Double.POSITIVE_INFINITY
                : penalties[atoms[p]]
                    + Math.log(dispersion / variance) / 2
                    - code[p] * code[p] / variance / 2;
      }
      int worst = Vectors.largest(savings);
      if (savings[worst] <= 0) {
        break;
      }
      atoms = without(atoms, worst);
    }
    return atoms;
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
    double[] products = row.rhs().clone();
    double[] code = code();
    for (int p = 0; p < size; p++) {
      Vectors.addScaled(-code[p], gram[factor.member(p)], products);
    }
    for (int j = 0; j < penalties.length; j++) {
      double more = (signed || products[j] > 0) && Arrays.binarySearch(atoms, j) < 0 ? join(j) : 0;
      if (factor.size() > size) {
        keep(cost + more);
        factor.remove(size);
      }
    }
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
    if (!factor.add(atom, INDEPENDENT)) {
      return 0;
    }
    forward[p] = row.rhs()[atom];
    factor.substitute(forward, p);
    return penalties[atom] + Math.log(factor.pivot(p)) - forward[p] * forward[p] / (2 * dispersion);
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
