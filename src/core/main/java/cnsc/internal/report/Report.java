package cnsc.internal.report;

import cnsc.Iteration;
import cnsc.internal.options.Message;
import java.util.List;
import java.util.stream.Stream;

/**
 * How a fit went. Losses are J / ‖X‖² on the uncompressed training rows.
 *
 * @param loss at the encoder's codes
 * @param ownLoss at the loop's own codes, which Eq. 11 compares; NaN unless the method is a paper's
 * @param density the share of nonzero codes
 * @param shares each atom's share of what the model explains
 * @param usage the share of rows that use each atom
 * @param stability each atom's mean cosine with its match in the other starts; empty for one start
 * @param compression what stood in for the data, in words
 * @param ending why the fit stopped, in words
 * @param notes further lines of the summary, such as what was chosen for the user and why
 */
public record Report(
    long rows,
    double loss,
    double ownLoss,
    double density,
    double[] shares,
    double[] usage,
    double[] stability,
    String compression,
    String ending,
    List<Iteration> history,
    List<Message> warnings,
    List<String> notes) {
  public Report {
    notes = List.copyOf(notes);
    history = List.copyOf(history);
    warnings = List.copyOf(warnings);
  }

  public Report withWarning(Message warning) {
    return with(Stream.concat(warnings.stream(), Stream.of(warning)).toList(), notes);
  }

  public Report withNotes(List<String> more) {
    return with(warnings, Stream.concat(notes.stream(), more.stream()).toList());
  }

  private Report with(List<Message> newWarnings, List<String> newNotes) {
    return new Report(
        rows,
        loss,
        ownLoss,
        density,
        shares,
        usage,
        stability,
        compression,
        ending,
        history,
        newWarnings,
        newNotes);
  }
}
