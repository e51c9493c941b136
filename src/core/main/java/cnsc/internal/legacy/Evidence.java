package cnsc.internal.legacy;

import cnsc.internal.linalg.ConjugateGradients;
import cnsc.internal.linalg.Grams;
import cnsc.internal.linalg.Products;
import cnsc.internal.linalg.Ranges;
import cnsc.internal.linalg.Vectors;
import cnsc.internal.linalg.Workers;
import cnsc.internal.nnls.GrowingActiveSet;
import cnsc.internal.prepare.Block;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * What speaks for each class in a classifier of format 1, after Wright et al. (2009). For a row of
 * unit length, the clues are:
 *
 * <ol>
 *   <li>−log J of its code on the class's dictionary alone;
 *   <li>how much of it the class's atoms explain, when it is coded on all dictionaries at once;
 *   <li>−log of its squared distance from the line of the class's nearest atom;
 *   <li>the log of the class's share of the training rows;
 *   <li>its linear score under a ridge regression of the classes on the atoms.
 * </ol>
 */
final class Evidence {
  static final int CLUES = 5;

  /**
   * Keeps atoms that are rows, and so may repeat, solvable on a Gram matrix in single precision.
   */
  private static final float RIDGE = 1e-4f;

  /** An error below this share of a row says no more, which bounds the logarithms. */
  private static final double FLOOR = 0.003;

  /** The ridge of the linear scores, and the steps of conjugate gradients that find them. */
  private static final float LINEAR_RIDGE = 0.1f;

  private static final int STEPS = 20;

  private static final int ROWS_PER_TILE = 48;

  /** A Gram matrix in both precisions. */
  private record Gram(double[][] wide, float[][] single) {
    static Gram part(float[][] all, int from, int to) {
      float[][] single =
          to - from == all.length
              ? all
              : Arrays.stream(all, from, to)
                  .map(row -> Arrays.copyOfRange(row, from, to))
                  .toArray(float[][]::new);
      return new Gram(
          Arrays.stream(single).map(Vectors::toDoubles).toArray(double[][]::new), single);
    }

    GrowingActiveSet solver() {
      return new GrowingActiveSet(wide, single);
    }
  }

  private final BlendedScore dictionaries;
  private final float[][] byColumn;
  private final Gram joint;
  private final Gram[] alone;
  private final int[] classOfAtom;

  /** For each class, the weights of a row's products with the atoms in its linear score. */
  private final float[][] discriminant;

  Evidence(BlendedScore dictionaries, Workers workers) {
    this.dictionaries = dictionaries;
    float[][] atoms = dictionaries.atoms;
    byColumn = atoms.length == 0 ? atoms : Products.transposed(atoms, workers);
    float[][] gram = atoms.length == 0 ? atoms : Grams.single(atoms, byColumn, workers);
    for (int j = 0; j < gram.length; j++) {
      gram[j][j] += RIDGE;
    }
    joint = Gram.part(gram, 0, gram.length);
    int[] first = dictionaries.firstAtom;
    discriminant = discriminant(gram, first, workers);
    alone = new Gram[dictionaries.shares.length];
    classOfAtom = new int[gram.length];
    for (int c = 0; c < alone.length; c++) {
      alone[c] = Gram.part(gram, first[c], first[c + 1]);
      Arrays.fill(classOfAtom, first[c], first[c + 1], c);
    }
  }

  /** Solves (H + γI)·w = y for each class, where y marks its atoms. */
  private static float[][] discriminant(float[][] gram, int[] firstAtom, Workers workers) {
    float[][] marks = new float[firstAtom.length - 1][gram.length];
    for (int c = 0; c < marks.length; c++) {
      Arrays.fill(marks[c], firstAtom[c], firstAtom[c + 1], 1);
    }
    UnaryOperator<float[][]> timesGram =
        vectors -> {
          float[][] images = new float[marks.length][gram.length];
          Products.multiply(vectors, gram, images, workers);
          return images;
        };
    return ConjugateGradients.solve(timesGram, LINEAR_RIDGE, marks, STEPS);
  }

  /** For each row and class, the clues; none for a class that had no training row. */
  double[][][] of(Block block, Workers workers) {
    double[][][] clues = new double[block.size()][][];
    int r = classOfAtom.length;
    workers.run(
        Ranges.ofAtMost(ROWS_PER_TILE, block.size()),
        1000.0 * r * block.size(),
        (from, to, scratch) -> {
          float[][] products = new float[to - from][r];
          if (r > 0) {
            block.correlateRows(from, to, byColumn, products, scratch);
          }
          GrowingActiveSet all = joint.solver();
          List<GrowingActiveSet> each = Arrays.stream(alone).map(Gram::solver).toList();
          for (int i = from; i < to; i++) {
            workers.stopIfCallerInterrupted();
            clues[i] = of(products[i - from], all, each);
          }
        });
    return clues;
  }

  private double[][] of(float[] products, GrowingActiveSet all, List<GrowingActiveSet> each) {
    double shift = dictionaries.lambda / 2;
    double[] jointly = new double[alone.length];
    all.solve(products, shift, Double.POSITIVE_INFINITY);
    for (int p = 0; p < all.size(); p++) {
      jointly[classOfAtom[all.member(p)]] += all.value(p) * products[all.member(p)];
    }
    double[][] clues = new double[alone.length][];
    for (int c = 0; c < clues.length; c++) {
      float[] own =
          Arrays.copyOfRange(products, dictionaries.firstAtom[c], dictionaries.firstAtom[c + 1]);
      GrowingActiveSet code = each.get(c);
      double largest = code.solve(own, shift, Double.POSITIVE_INFINITY);
      double cosine = largest > 0 ? largest + shift : 0;
      double explained = 0;
      for (int p = 0; p < code.size(); p++) {
        explained += code.value(p) * (own[code.member(p)] - shift);
      }
      double share = dictionaries.shares[c];
      clues[c] =
          share == 0
              ? new double[0]
              : new double[] {
                surprise(explained),
                jointly[c],
                surprise(cosine * cosine),
                StrictMath.log(share),
                Vectors.dot(discriminant[c], products)
              };
    }
    return clues;
  }

  private static double surprise(double explained) {
    return -StrictMath.log(FLOOR + Math.max(0, 1 - explained));
  }
}
