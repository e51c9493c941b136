package cnsc.internal.model;

/**
 * J / ‖X‖² at one iteration's atoms and the loop's own codes.
 *
 * @param estimate whether it comes from a sketch or a sample, and not from all of the data
 */
public record Step(double loss, boolean estimate) {}
