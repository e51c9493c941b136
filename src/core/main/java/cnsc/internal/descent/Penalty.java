package cnsc.internal.descent;

import cnsc.internal.loss.Constraint;
import cnsc.internal.prepare.Block;
import cnsc.internal.prepare.Preparation;
import cnsc.spi.Choices.SparsityAs;
import cnsc.spi.Refusal;
import cnsc.spi.Setting;
import java.util.BitSet;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.StatUtils;

/**
 * The signs and penalties that were asked for, before the rows give them their sizes.
 *
 * @param meaning how {@code sparsity} is read
 * @param fixed the atoms that must not move
 */
public record Penalty(
    double sparsity,
    SparsityAs meaning,
    PerRow perRow,
    double atomSparsity,
    boolean signedCodes,
    boolean signedAtoms,
    BitSet fixed) {

  /** The usual penalty takes a quarter of a row that is this much shorter than the typical one. */
  private static final double SHORT = 0.02;

  /** Fewer short rows than this share cost at most a point of accuracy if they get no codes. */
  private static final double MANY_SHORT = 0.01;

  /**
   * Penalties beyond this many typical lengths leave no code and one entry an atom, and overflow.
   */
  private static final double LARGEST = 1e12;

  /** When a relative λ follows each row's own length, and not the typical one. */
  public enum PerRow {
    NEVER,
    IF_MANY_ARE_SHORT,
    ALWAYS
  }

  /** The wanted share of nonzero codes, or NaN if λ is given. */
  public double density() {
    return meaning == SparsityAs.DENSITY ? sparsity : Double.NaN;
  }

  /**
   * The penalties for so many atoms of these rows. With a share p of the values, squared errors
   * shrink by p and lengths by √p, so for ratings λ follows by √p.
   */
  Constraint on(TrainingRows rows, int atoms) {
    Preparation preparation = rows.prepared().preparation();
    double observed = preparation.zerosAreMissing() ? StatUtils.mean(rows.observedShares()) : 1;
    double lambda =
        switch (meaning) {
          case RELATIVE -> sparsity * rows.typicalLength() * Math.sqrt(observed);
          case LAMBDA -> sparsity / preparation.unit();
          case DENSITY -> 0;
        };
    boolean tooSparse =
        rows.energy() > 0 ? lambda > LARGEST * rows.typicalLength() : Double.isInfinite(lambda);
    if (tooSparse || atomSparsity > LARGEST) {
      throw Refusal.format(
          "The option %s is %s, over 10^12 times the size of the data: lower it.",
          tooSparse ? Setting.SPARSITY : Setting.ATOM_SPARSITY,
          tooSparse ? sparsity : atomSparsity);
    }
    return new Constraint(
        lambda,
        followsRows(rows.prepared().block()),
        mu(rows.energy(), atoms, preparation.width()),
        signedCodes,
        signedAtoms,
        fixed);
  }

  /** The penalty on the atoms' entries: the atom sparsity × ‖X‖² / (r √d). */
  public double mu(double energy, int atoms, int width) {
    return atomSparsity * energy / (atoms * Math.sqrt(width));
  }

  private boolean followsRows(Block block) {
    double limit = Math.pow(SHORT * block.typicalLength(), 2);
    double shortWeight =
        IntStream.range(0, block.size())
            .filter(i -> block.squaredLength(i) > 0 && block.squaredLength(i) < limit)
            .mapToDouble(i -> block.weights()[i])
            .sum();
    boolean manyAreShort = shortWeight >= MANY_SHORT * block.totalWeight();
    return meaning == SparsityAs.RELATIVE
        && sparsity > 0
        && (perRow == PerRow.ALWAYS || (perRow == PerRow.IF_MANY_ARE_SHORT && manyAreShort));
  }
}
