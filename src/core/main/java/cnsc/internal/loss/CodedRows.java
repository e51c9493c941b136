package cnsc.internal.loss;

/**
 * The codes of many rows.
 *
 * @param codes in the user's unit
 * @param totals weighted sums over the rows, in the preparation's unit
 */
public record CodedRows(Code[] codes, Totals totals) {}
