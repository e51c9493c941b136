package cnsc;

/**
 * How a classifier did on the held-out rows of one class. A figure that is unknown is NaN.
 *
 * @param share the class's share of the training rows
 * @param recall the share of its rows that were found
 * @param precision the share of the predictions of this class that were right
 * @param description what sets its rows apart from the others, in words; may be empty
 */
public record ClassResult(
    String label, double share, double recall, double precision, String description) {}
