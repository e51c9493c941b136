package cnsc.internal.report;

import cnsc.Iteration;
import cnsc.spi.Message;
import java.util.List;
import java.util.stream.Stream;

/**
 * How a fit went. Losses are J / ‖X‖² on the uncompressed training rows.
 *
 * @param loss at the encoder's codes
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
    double density,
    double[] shares,
    double[] usage,
    double[] stability,
    String compression,
    String ending,
    List<Iteration> history,
    List<Message> warnings,
    List<Note> notes) {
  public Report {
    notes = List.copyOf(notes);
    history = List.copyOf(history);
    warnings = List.copyOf(warnings);
  }

  /** With further warnings and notes. */
  public Report with(List<Message> moreWarnings, List<Note> moreNotes) {
    return new Report(
        rows,
        loss,
        density,
        shares,
        usage,
        stability,
        compression,
        ending,
        history,
        Stream.concat(warnings.stream(), moreWarnings.stream()).toList(),
        Stream.concat(notes.stream(), moreNotes.stream()).toList());
  }

  /** The notes that say what the input was taken for, without their labels. */
  public List<String> guesses() {
    return notes.stream()
        .filter(note -> note.topic() == Note.Topic.GUESS || note.topic() == Note.Topic.TOTALS)
        .map(note -> note.values().get(0))
        .toList();
  }

  public Report withWarnings(List<Message> others) {
    return new Report(
        rows, loss, density, shares, usage, stability, compression, ending, history, others, notes);
  }

  public Report withStability(double[] cosines) {
    return new Report(
        rows, loss, density, shares, usage, cosines, compression, ending, history, warnings, notes);
  }
}
