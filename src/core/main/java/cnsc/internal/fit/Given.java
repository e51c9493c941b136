package cnsc.internal.fit;

import cnsc.internal.data.NamedAtoms;
import cnsc.internal.host.Choices;
import cnsc.internal.host.Message;
import cnsc.internal.host.Setting;
import cnsc.internal.host.Table;
import cnsc.internal.model.Dictionary;
import cnsc.internal.model.Readout;
import cnsc.internal.options.Settings;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The atoms that the user brings to a fit: initial ones, known ones, or neither. */
public record Given(@Nullable Table initial, @Nullable NamedAtoms dictionary) {
  public static final Given NOTHING = new Given(null, null);

  /** The options as these atoms and the units change them, for data of these attributes. */
  public Settings settings(Settings options, List<String> attributes, int width) {
    Settings settings =
        options.get(Setting.UNITS) == Choices.Units.AMOUNTS
            ? Readout.linear(options, Setting.UNITS)
            : options;
    return dictionary == null
        ? settings
        : KnownAtoms.settings(settings, dictionary.facing(attributes, width).size());
  }

  /** As unit vectors over the prepared columns. */
  float[][] atoms(Training training, Settings settings, Consumer<Message> warn) {
    if (dictionary != null) {
      return KnownAtoms.of(dictionary, training.table(), settings).prepared(training.preparation());
    }
    return initial == null
        ? new float[0][]
        : InitialAtoms.read(initial, training.preparation(), settings, warn);
  }

  Readout readout(Training training, Dictionary fitted, Settings settings) {
    Readout readout = Readout.PLAIN;
    if (dictionary != null) {
      KnownAtoms known = KnownAtoms.of(dictionary, training.table(), settings);
      readout =
          new Readout(
              Choices.Units.AMOUNTS,
              known.atoms().names(),
              known.lengths(training.preparation()),
              List.of());
    }
    readout = readout.with(settings.get(Setting.UNITS), fitted);
    return settings.get(Setting.NAMES) == Choices.Names.TOP
        ? readout.withTopNames(fitted)
        : readout;
  }
}
