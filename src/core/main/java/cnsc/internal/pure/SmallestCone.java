package cnsc.internal.pure;

import cnsc.internal.linalg.QuasiNewton;
import cnsc.internal.linalg.Vectors;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.math3.linear.LUDecomposition;
import org.apache.commons.math3.linear.MatrixUtils;
import org.apache.commons.math3.linear.RealMatrix;
import org.apache.commons.math3.stat.StatUtils;
import org.apache.commons.math3.util.MathArrays;

/**
 * The r edges F of the smallest cone that holds points of r dimensions, up to their noise σ. As in
 * SISAL (Bioucas-Dias, 2009) the faces are soft: it minimises
 *
 * <pre>Σᵢ wᵢ Σⱼ (distance of point i outside face j)² / 2σ² + β log volume</pre>
 *
 * <p>The volume is that of the cone's cut across the mean point m, |det F| / Πⱼ fⱼ·m, so neither a
 * point's brightness nor an edge's length counts.
 */
final class SmallestCone {
  /**
   * β. Points that lie on the faces want about 0.3, and points that fill the cone about 0.05;
   * between those the edges move little.
   */
  private static final double VOLUME_WEIGHT = 0.1;

  /** A point within about so many σ of 0 has a direction that is mostly noise. */
  private static final double DARK = 3;

  /** The first step moves the edges by this share of the distances between them. */
  private static final double FIRST_STEP = 0.02;

  /** A gain that a change of the volume by a millionth would bring. */
  private static final double TOLERANCE = 1e-6 * VOLUME_WEIGHT;

  /** A few materials settle in under a hundred steps; this bounds the time for dozens. */
  private static final int MOST_STEPS = 400;

  private final double[][] points;
  private final double[] weights;
  private final double[] mean;
  private final BitSet fixed;
  private final double noise;

  /** The weights sum to 1, and the fixed edges do not move. */
  SmallestCone(double[][] points, double[] weights, BitSet fixed, double noise) {
    this.points = points;
    this.weights = weights;
    this.fixed = fixed;
    this.noise = noise;
    mean = MatrixUtils.createRealMatrix(points).preMultiply(weights);
  }

  /** Returns the edges, of which it is given the fixed ones; or none if the points make no cone. */
  double[][] edges(double[][] given) {
    int r = given.length;
    RealMatrix start = MatrixUtils.createRealMatrix(outermostPoints(given));
    // The unknown is M in F = M·start, in which similar edges are as easy to move as distinct ones.
    double[] identity = new double[r * r];
    Arrays.setAll(identity, t -> t / r == t % r ? 1 : 0);
    if (!Double.isFinite(objective(start, identity, new double[r * r]))) {
      return new double[0][];
    }
    double[] best =
        QuasiNewton.minimise(
            (mix, gradient) -> objective(start, mix, gradient),
            identity,
            FIRST_STEP,
            TOLERANCE,
            MOST_STEPS);
    return square(best).multiply(start).getData();
  }

  /**
   * Successive projection (Araújo et al., 2001): each edge is the point of the cut that lies
   * furthest from the span of the edges before it.
   */
  private double[][] outermostPoints(double[][] given) {
    double[] axis = unit(mean);
    double[][] rests =
        Arrays.stream(points)
            .map(
                point -> {
                  double height = Vectors.dot(point, axis);
                  return MathArrays.scale(height > 0 ? 1 / (height + DARK * noise) : 0, point);
                })
            .toArray(double[][]::new);
    double[][] edges = given.clone();
    List<double[]> span = new ArrayList<>();
    for (int j :
        IntStream.concat(
                fixed.stream(), IntStream.range(0, edges.length).filter(l -> !fixed.get(l)))
            .toArray()) {
      double[] distances =
          Arrays.stream(rests).mapToDouble(rest -> Vectors.dot(rest, rest)).toArray();
      edges[j] = unit(fixed.get(j) ? given[j] : points[Vectors.largest(distances)]);
      span.add(edges[j].clone());
      double[] direction = Vectors.orthonormalise(span.toArray(double[][]::new))[span.size() - 1];
      for (double[] rest : rests) {
        Vectors.addScaled(-Vectors.dot(rest, direction), direction, rest);
      }
    }
    return edges;
  }

  /** The objective at F = M·start, which is infinite where F is no cone around the mean. */
  private double objective(RealMatrix start, double[] mix, double[] gradient) {
    int r = mean.length;
    RealMatrix edges = square(mix).multiply(start);
    LUDecomposition factors = new LUDecomposition(edges);
    double[] heights = edges.operate(mean);
    if (!factors.getSolver().isNonSingular() || !(StatUtils.min(heights) > 0)) {
      return Double.POSITIVE_INFINITY;
    }
    // Row j of Q = F⁻ᵀ is normal to the face opposite edge j, and gives a point's code on that
    // edge.
    RealMatrix normals = factors.getSolver().getInverse().transpose();
    double value =
        VOLUME_WEIGHT
            * (Arrays.stream(factors.getU().getData()).mapToDouble(SmallestCone::logPivot).sum()
                - StatUtils.sumLog(heights));
    double[][] byNormal = new double[r][r];
    for (int j = 0; j < r; j++) {
      value += outside(normals.getRow(j), byNormal[j]);
    }
    // dQ = −Q·dFᵀ·Q, and the gradient of log |det F| is Q.
    double[][] byEdge =
        normals
            .scalarMultiply(VOLUME_WEIGHT)
            .subtract(
                normals
                    .multiply(MatrixUtils.createRealMatrix(byNormal).transpose())
                    .multiply(normals))
            .getData();
    for (int j = 0; j < r; j++) {
      Vectors.addScaled(-VOLUME_WEIGHT / heights[j], mean, byEdge[j]);
      System.arraycopy(
          fixed.get(j) ? new double[r] : start.operate(byEdge[j]), 0, gradient, j * r, r);
    }
    return value;
  }

  /** What the points outside one face cost. It adds the gradient for the face's normal. */
  private double outside(double[] normal, double[] gradient) {
    double squaredLength = Vectors.dot(normal, normal);
    double precision = 1 / (squaredLength * noise * noise);
    double cost = 0;
    for (int i = 0; i < points.length; i++) {
      double code = Vectors.dot(points[i], normal);
      if (code < 0) {
        cost += weights[i] * precision * code * code / 2;
        Vectors.addScaled(weights[i] * precision * code, points[i], gradient);
      }
    }
    Vectors.addScaled(-2 * cost / squaredLength, normal, gradient);
    return cost;
  }

  /**
   * The logarithm of the first nonzero of a triangular factor's row. Their product may underflow.
   */
  private static double logPivot(double[] row) {
    return Math.log(Math.abs(Arrays.stream(row).filter(value -> value != 0).findFirst().orElse(0)));
  }

  private RealMatrix square(double[] entries) {
    int r = mean.length;
    return MatrixUtils.createRealMatrix(
        IntStream.range(0, r)
            .mapToObj(j -> Arrays.copyOfRange(entries, j * r, (j + 1) * r))
            .toArray(double[][]::new));
  }

  private static double[] unit(double[] vector) {
    return MathArrays.scale(1 / MathArrays.safeNorm(vector), vector);
  }
}
