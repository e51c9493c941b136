package cnsc.internal.loss;

import java.io.Serializable;

/**
 * What a model of counts keeps beside its atoms.
 *
 * @param shares each attribute's share of the training counts
 * @param gapWeight a gap counts as a zero of this weight: 0, or 0.001 in a model of format 2
 */
public record Background(double[] shares, double gapWeight) implements Serializable {}
