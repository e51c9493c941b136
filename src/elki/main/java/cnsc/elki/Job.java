package cnsc.elki;

import cnsc.internal.data.Preparation;
import cnsc.internal.data.Table;
import cnsc.internal.fit.Fit;
import cnsc.internal.io.WholeFile;
import cnsc.internal.model.Encoder;
import cnsc.internal.model.FittedModel;
import cnsc.internal.model.ModelFile;
import cnsc.internal.model.Report;
import cnsc.internal.model.Summary;
import cnsc.internal.options.Setting;
import cnsc.internal.options.Settings;
import elki.logging.Logging;
import elki.logging.progress.IndefiniteProgress;
import elki.logging.statistics.DoubleStatistic;
import elki.logging.statistics.LongStatistic;
import elki.utilities.exceptions.AbortException;
import elki.utilities.optionhandling.OptionID;
import elki.utilities.optionhandling.parameterization.Parameterization;
import elki.utilities.optionhandling.parameters.Flag;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * What the filter and the clustering share: their options, and a model that is fitted or loaded.
 *
 * @param saveModel a file's name, or nothing
 */
record Job(
    String prefix,
    Settings settings,
    String saveModel,
    String loadModel,
    boolean overwrite,
    boolean zeroBased) {
  static final String AUTHORS = "Fei Wang, Ping Li";
  static final String PAPER = "Compressed Nonnegative Sparse Coding";
  static final String VENUE = "IEEE International Conference on Data Mining (ICDM 2010)";

  private static final Logging LOG = Logging.getLogger(Job.class);
  private static final Setting<String> SAVE =
      Setting.text("save-model", "", "", "A file to which the fitted model is written.");
  private static final Setting<String> LOAD =
      Setting.text("load-model", "", "", "A model that any host saved. Nothing is fitted then.");

  static Job grab(Parameterization config, String prefix, List<Setting<?>> offered) {
    Settings settings = Settings.DEFAULTS;
    for (Setting<?> setting : offered) {
      settings = grab(config, prefix, setting, settings);
    }
    return new Job(
        prefix,
        settings,
        SettingParameter.grab(config, prefix, SAVE),
        SettingParameter.grab(config, prefix, LOAD),
        flag(config, prefix + ".overwrite", "Replace an existing model file."),
        flag(
            config,
            prefix + ".zero-based",
            "Sparse text input counts attributes from 0, and not from 1 as LibSVM does."));
  }

  private static <T> Settings grab(
      Parameterization config, String prefix, Setting<T> setting, Settings settings) {
    return settings.with(setting, SettingParameter.grab(config, prefix, setting));
  }

  private static boolean flag(Parameterization config, String name, String help) {
    Flag flag = new Flag(new OptionID(name, help));
    return config.grab(flag) && flag.isTrue();
  }

  /**
   * The model and the rows' codes. A fitted model goes through {@code finishing} before it is
   * saved.
   */
  Fit run(
      List<VectorColumn> columns,
      Supplier<Settings> fitting,
      Function<Fit, FittedModel> finishing) {
    try {
      if (!saveModel.isEmpty()) {
        WholeFile.requireWritable(Path.of(saveModel), overwrite, "-" + prefix + ".overwrite");
      }
      Fit fit =
          loadModel.isEmpty()
              ? fit(new VectorTable(columns, zeroBased, 0), fitting.get())
              : load(columns);
      FittedModel model = finishing.apply(fit);
      if (!saveModel.isEmpty()) {
        ModelFile.write(model, Path.of(saveModel));
      }
      return new Fit(model, fit.codes());
    } catch (IOException | IllegalArgumentException e) {
      throw new AbortException(reworded(String.valueOf(e.getMessage())), e);
    }
  }

  private Fit fit(Table table, Settings fitting) {
    IndefiniteProgress progress =
        LOG.isVerbose() ? new IndefiniteProgress("CNSC iterations", LOG) : null;
    Fit fit =
        Fit.run(table, fitting, null, (step, atoms, codes) -> LOG.incrementProcessed(progress));
    LOG.setCompleted(progress);
    Report report = fit.model().report();
    report.warnings().forEach(warning -> LOG.warning(reworded(warning)));
    LOG.statistics(new LongStatistic(prefix + ".iterations", report.history().size()));
    LOG.statistics(new DoubleStatistic(prefix + ".loss", report.loss()));
    LOG.verbose(reworded(Summary.of(fit.model())));
    return fit;
  }

  private Fit load(List<VectorColumn> columns) throws IOException {
    FittedModel model = ModelFile.read(Path.of(loadModel));
    Preparation wanted = model.dictionary().preparation();
    VectorTable present = new VectorTable(columns, zeroBased, wanted.attributes());
    if (present.width() > wanted.attributes()) {
      LOG.warning(
          "The model does not know "
              + (present.width() - wanted.attributes())
              + " of the attributes, which are left out.");
    }
    return new Fit(
        model,
        new Encoder(model.dictionary())
            .encode(present.matchedTo(wanted), settings.get(Setting.THREADS))
            .codes());
  }

  private String reworded(String message) {
    return Setting.reworded(message, setting -> "-" + prefix + "." + setting.name());
  }
}
