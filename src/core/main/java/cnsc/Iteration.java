package cnsc;

/**
 * One iteration of a fit.
 *
 * @param loss J / ‖X‖² at that iteration's atoms and codes
 * @param estimate whether the loss comes from a sketch, a sample or guesses in gaps
 */
public record Iteration(double loss, boolean estimate) {}
