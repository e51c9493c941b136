package cnsc.internal.legacy;

import cnsc.internal.linalg.Vectors;
import cnsc.internal.linalg.Workers;
import cnsc.internal.store.FieldReader;
import cnsc.internal.store.Sections;
import cnsc.internal.task.classify.Features;
import cnsc.internal.task.classify.Score;
import cnsc.internal.task.classify.Targets;
import cnsc.spi.Naming;
import cnsc.spi.Table;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The score of a classifier in format 1, which is read and no longer learned: a softmax of the five
 * clues of its {@link Evidence}, each times a weight.
 */
public final class BlendedScore implements Score {
  private static final int LEADING_ATOMS = 3;

  final double[] shares;
  final double lambda;

  /** Where each class's atoms start, and at the end their number. */
  final int[] firstAtom;

  final float[][] atoms;
  private final byte[] section;
  private final Features features;
  private final double[] weights;
  private @Nullable Evidence evidence;

  /** Reads the rest of a section, whose fields up to the summary have been read. */
  public BlendedScore(byte[] section, FieldReader in, Features features, int classes) {
    this.section = section;
    this.features = features;
    weights = in.numbers();
    shares = in.numbers();
    lambda = in.number();
    firstAtom = in.integers();
    atoms = Stream.generate(in::floats).limit(firstAtom[classes]).toArray(float[][]::new);
    Sections.require(
        shares.length == classes
            && weights.length == Evidence.CLUES
            && Arrays.stream(atoms)
                .allMatch(atom -> atom.length == features.preparation().width()));
  }

  /** The file's section, which saving writes again. */
  public byte[] section() {
    return section;
  }

  @Override
  public Features features() {
    return features;
  }

  @Override
  public int size() {
    return atoms.length;
  }

  @Override
  public double[][] of(Table rows, Workers workers) {
    return Arrays.stream(
            evidence(workers)
                .of(
                    features.load(rows, Vectors.toFloats(Vectors.ones(rows.size())), workers),
                    workers))
        .map(
            clues ->
                Targets.softmax(
                    Arrays.stream(clues)
                        .mapToDouble(
                            own ->
                                own.length == 0
                                    ? Double.NEGATIVE_INFINITY
                                    : Vectors.dot(weights, own))
                        .toArray(),
                    1))
        .toArray(double[][]::new);
  }

  /** Each class with its first atoms. */
  public List<String> describe(List<String> classes) {
    List<String> lines = new ArrayList<>();
    for (int c = 0; c < classes.size(); c++) {
      lines.add(
          String.format(
              Locale.ROOT,
              "\nClass %s: %.1f%% of the rows, %d atoms",
              classes.get(c).replaceAll("\\p{Cntrl}", " "),
              100 * shares[c],
              firstAtom[c + 1] - firstAtom[c]));
      Arrays.stream(atoms, firstAtom[c], firstAtom[c + 1])
          .limit(LEADING_ATOMS)
          .forEach(
              atom ->
                  lines.add(
                      "  "
                          + Naming.topAttributes(
                              Vectors.toDoubles(atom), features.preparation().columnNames())));
    }
    return lines;
  }

  private synchronized Evidence evidence(Workers workers) {
    evidence = evidence == null ? new Evidence(this, workers) : evidence;
    return evidence;
  }
}
