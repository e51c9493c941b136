package cnsc.internal.store;

import cnsc.internal.loss.Dictionary;
import cnsc.internal.report.Readout;
import cnsc.internal.report.Report;
import java.util.List;
import java.util.Map;

/**
 * All that a model file holds.
 *
 * @param options each option's value as text, by name
 * @param extras further sections by name, such as the clusterer's
 */
public record FittedModel(
    Dictionary dictionary,
    Readout readout,
    Map<String, String> options,
    Report report,
    Map<String, byte[]> extras) {
  /** With further lines for its summary. */
  public FittedModel withNotes(List<String> notes) {
    return new FittedModel(dictionary, readout, options, report.with(List.of(), notes), extras);
  }

  /** Clusters are of codes in their old units, and do not outlast a change of those. */
  public FittedModel with(Readout other) {
    return new FittedModel(
        dictionary, other, options, report, other.units() == readout.units() ? extras : Map.of());
  }
}
