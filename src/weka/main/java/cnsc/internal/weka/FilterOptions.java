package cnsc.internal.weka;

import cnsc.internal.output.Outputs;
import cnsc.spi.Roles;
import cnsc.spi.Setting;
import java.util.stream.Stream;

/** The options that only the filter has. */
public final class FilterOptions {
  public static final Setting<String> RANGE =
      Setting.text(
          "attribute-indices",
          "R",
          "first-last",
          "The attributes to code, such as first-3,5,8-last. The class, texts, dates and ids pass"
              + " through, but a range other than first-last codes the numeric ids in it.");
  public static final Setting<Boolean> INVERT =
      Setting.toggle("invert-selection", "V", "Code the attributes outside the range instead.");
  public static final Setting<Boolean> APPEND =
      Setting.toggle(
          "append",
          "append",
          "Keep the coded attributes too. The codes come first, so a class that was last stays"
              + " last.");
  public static final Setting<String> INITIAL_ATOMS =
      SchemeFiles.option(
          "initial-atoms",
          "An ARFF file of atoms to start from, one a row. They keep their order.");
  public static final Setting<String> EXPORT_ATOMS =
      SchemeFiles.option("export-atoms", "An ARFF file to which the atoms are written, one a row.");
  public static final Setting<Boolean> UPDATE =
      Setting.toggle(
          "update",
          "update",
          "Improve the loaded model with the first batch. The new model is written only to the file"
              + " of save-model.");

  public static final OptionList ALL =
      new OptionList(
          Stream.concat(
                  Setting.ALL.stream(),
                  Stream.of(
                      RANGE,
                      INVERT,
                      Roles.NOMINAL,
                      Outputs.EMIT,
                      APPEND,
                      Outputs.COSINE,
                      Outputs.INTERVALS,
                      Setting.DICTIONARY,
                      INITIAL_ATOMS,
                      SchemeFiles.SAVE_MODEL,
                      SchemeFiles.LOAD_MODEL,
                      UPDATE,
                      Setting.FORGET,
                      EXPORT_ATOMS,
                      SchemeFiles.OVERWRITE))
              .toList());

  private FilterOptions() {}
}
