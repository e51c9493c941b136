package cnsc.internal.sketch;

import cnsc.internal.linalg.Products;
import cnsc.internal.linalg.Randomness;
import cnsc.internal.linalg.Vectors;
import cnsc.internal.linalg.Workers;
import cnsc.internal.prepare.Block;
import java.util.Arrays;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * Wang and Li's dual projection: codes are fitted to X·R_d (Eq. 5) and atoms to R_n·√W·X (Eq. 6).
 * Entries have variance 1/k, so that λ keeps its weight. A side that is left whole reads X.
 */
public final class GaussianSketch implements Surrogate {
  private final Block block;
  private final Uncompressed whole;
  private final @Nullable Side attributes;
  private final @Nullable Side rows;

  /** Takes R_d (k_d × d) and R_n (k_n × n), either of which may be empty. */
  public GaussianSketch(Block block, float[][] ofAttributes, float[][] ofRows, Workers workers) {
    this.block = block;

    whole = new Uncompressed(block);
    attributes = ofAttributes.length == 0 ? null : projectAttributes(ofAttributes, workers);
    rows = ofRows.length == 0 ? null : projectRows(ofRows, workers);
  }

  /** Draws the projections. A k of 0, or of at least the side's size, leaves that side whole. */
  public static GaussianSketch draw(Block block, int kd, int kn, long seed, Workers workers) {
    int d = block.width();
    int n = block.size();
    float[][] ofAttributes = gaussian(kd < d ? kd : 0, d, Randomness.ATTRIBUTE_PROJECTION, seed);
    float[][] ofRows = gaussian(kn < n ? kn : 0, n, Randomness.INSTANCE_PROJECTION, seed);
    return new GaussianSketch(block, ofAttributes, ofRows, workers);
  }

  /** A Gaussian matrix, each of whose columns is a function of the seed and its own number. */
  private static float[][] gaussian(int k, int length, Randomness use, long seed) {
    float[][] projection = new float[k][length];
    double scale = 1 / Math.sqrt(k);
    for (int i = 0; i < length && k > 0; i++) {
      Workers.stopIfInterrupted();
      SplittableRandom random = use.generator(seed, i);
      for (int q = 0; q < k; q++) {
        projection[q][i] = (float) (scale * random.nextGaussian());
      }
    }
    return projection;
  }

  /** Both products carry W, so dividing R_n by √W leaves the √W that is wanted. */
  private Side projectRows(float[][] projection, Workers workers) {
    float[] weights = block.weights();
    for (float[] row : projection) {
      for (int i = 0; i < row.length; i++) {
        row[i] = weights[i] > 0 ? (float) (row[i] / Math.sqrt(weights[i])) : 0;
      }
    }
    float[][] data = new float[projection.length][block.width()];
    block.combine(projection, data, workers);
    return Side.of(projection, data, workers);
  }

  private Side projectAttributes(float[][] projection, Workers workers) {
    float[][] data = new float[projection.length][block.size()];
    block.correlate(projection, data, workers);
    return Side.of(projection, data, workers);
  }

  @Override
  public double[][] forCodes(float[][] atoms, float[][] rhs, Workers workers) {
    return attributes == null
        ? whole.forCodes(atoms, rhs, workers)
        : attributes.normal(atoms, null, rhs, workers);
  }

  @Override
  public double[][] forAtoms(float[][] codes, float[][] rhs, Workers workers) {
    return rows == null
        ? whole.forAtoms(codes, rhs, workers)
        : rows.normal(codes, block.weights(), rhs, workers);
  }

  @Override
  public double energy() {
    return rows == null ? block.energy() : rows.energy;
  }

  @Override
  public boolean keepsGram() {
    return attributes == null;
  }

  @Override
  public boolean estimates() {
    return rows != null;
  }

  /** One projection, and the data under it with its squared norm. */
  private record Side(float[][] projection, float[][] data, double energy) {
    static Side of(float[][] projection, float[][] data, Workers workers) {
      double energy = Arrays.stream(data).mapToDouble(row -> Vectors.dot(row, row)).sum();

      return new Side(Products.transposed(projection, workers), data, energy);
    }

    double[][] normal(
        float[][] factor, float @Nullable [] weights, float[][] rhs, Workers workers) {
      double[][] projected = Products.cross(factor, weights, projection, workers);
      double[][] gram = new double[factor.length][factor.length];
      for (int j = 0; j < gram.length; j++) {
        for (int l = 0; l <= j; l++) {
          gram[j][l] = Vectors.dot(projected[j], projected[l]);
          gram[l][j] = gram[j][l];
        }
      }
      Products.multiply(projected, data, rhs, workers);
      return gram;
    }
  }
}
