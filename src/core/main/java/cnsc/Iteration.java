package cnsc;

/**
 * One iteration of a fit.
 *
 * @param loss J / ‖X‖² at the atoms and codes that the fit has reached. With gaps it also counts
 *     the priors of the codes and atoms, so it is larger than the model's loss
 * @param estimate whether the loss comes from a sketch, a sample or guesses in gaps
 */
public record Iteration(double loss, boolean estimate) {}
