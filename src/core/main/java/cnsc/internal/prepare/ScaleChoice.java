package cnsc.internal.prepare;

import cnsc.spi.Choices.Scale;
import java.io.Serializable;

/**
 * The scale that auto stands for.
 *
 * @param reason the evidence, in words
 * @param ceiling the largest absolute value of the usual rows, if a stray one would take over the
 *     fit; otherwise infinite
 */
public record ScaleChoice(Scale scale, String reason, double ceiling) {
  public ScaleChoice(Scale scale, String reason) {
    this(scale, reason, Double.POSITIVE_INFINITY);
  }

  /** What makes the choice, once a survey has seen all rows. */
  public interface Rule extends Serializable {
    /** Whether the choice depends on the rows, so that the survey must keep a sample of them. */
    boolean readsRows();

    ScaleChoice choose(Survey survey);
  }
}
