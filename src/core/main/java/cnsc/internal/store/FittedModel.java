package cnsc.internal.store;

import cnsc.Schema;
import cnsc.internal.loss.Dictionary;
import cnsc.internal.report.Note;
import cnsc.internal.report.Readout;
import cnsc.internal.report.Report;
import cnsc.spi.Choices;
import cnsc.spi.Message;
import cnsc.spi.Setting;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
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
  /**
   * The options without those that had no effect or need given atoms, so that a new fit takes them.
   */
  public Map<String, String> reusableOptions() {
    Map<String, String> texts = new LinkedHashMap<>(options);
    Setting.OF_GIVEN_ATOMS.forEach(setting -> texts.put(setting.name(), setting.textIn(Map.of())));
    if (Setting.LOSS.valueIn(texts) == Choices.Loss.KL) {
      texts.put(Setting.SPARSITY.name(), "0.0");
    }
    if (Setting.SIGNED.valueIn(texts) != Choices.Signed.NONE) {
      texts.replace(Setting.NEGATIVE.name(), "split", "keep");
    }
    return Collections.unmodifiableMap(texts);
  }

  /** With further lines for its summary. */
  public FittedModel withNotes(List<Note> notes) {
    return new FittedModel(dictionary, readout, options, report.with(List.of(), notes), extras);
  }

  /** With other warnings in place of its own. */
  public FittedModel withWarnings(List<Message> others) {
    return new FittedModel(dictionary, readout, options, report.withWarnings(others), extras);
  }

  /** Clusters are of codes in their old units, and do not outlast a change of those. */
  public FittedModel with(Readout other) {
    Map<String, byte[]> kept = new HashMap<>(extras);
    if (other.units() != readout.units()) {
      kept.keySet().removeAll(List.of("clusters", "graph", "centroids"));
    }
    return new FittedModel(dictionary, other, options, report, kept);
  }

  /** With another value for an option that does not shape the fit. */
  public FittedModel withOption(String name, String text) {
    Map<String, String> changed = new LinkedHashMap<>(options);
    changed.put(name, text);
    return new FittedModel(dictionary, readout, changed, report, extras);
  }

  public FittedModel withSection(String name, byte[] bytes) {
    Map<String, byte[]> sections = new HashMap<>(extras);
    sections.put(name, bytes);
    return new FittedModel(dictionary, readout, options, report, sections);
  }

  /** With the section of a schema. */
  public FittedModel with(Schema schema) {
    return new FittedModel(dictionary, readout, options, report, SchemaSection.add(schema, extras));
  }
}
