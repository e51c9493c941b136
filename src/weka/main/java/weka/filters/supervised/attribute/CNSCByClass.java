package weka.filters.supervised.attribute;

import cnsc.Names;
import cnsc.internal.weka.ByClassJob;
import cnsc.internal.weka.CodingFilter;
import cnsc.internal.weka.FilterCommand;
import cnsc.internal.weka.FilterJob;
import cnsc.internal.weka.FilterOptions;
import cnsc.internal.weka.OptionList;
import cnsc.internal.weka.SchemeFiles;
import cnsc.internal.weka.SearchProperties;
import cnsc.spi.ClassifierSettings;
import cnsc.spi.Roles;
import cnsc.spi.Setting;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamField;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import weka.core.Environment;
import weka.filters.SupervisedFilter;

/**
 * Learns a few nonnegative atoms for each class from the first batch, whose rows get held-out
 * codes. Later rows get the codes of the fitted model.
 */
public class CNSCByClass extends CodingFilter implements SupervisedFilter, SearchProperties {
  private static final long serialVersionUID = 1;

  @SuppressWarnings("UnusedVariable") // Serialisation reads it.
  private static final ObjectStreamField[] serialPersistentFields = serialForm();

  private static final Setting<Integer> ATOMS =
      Setting.whole(
          "atoms",
          "N",
          0,
          0,
          Setting.AUTO,
          "The number of atoms for each class; auto is 3, or fewer for a small class, and 1"
              + " for each range of a numeric class.");
  private static final Setting<Double> SPARSITY =
      Setting.number(
              "sparsity",
              "L",
              Setting.SPARSITY.byDefault(),
              "How strongly codes are pushed to zero while the atoms are learned, as a share of the"
                  + " length of a row. auto is 0.01.")
          .orAuto();
  private static final Setting<Names> NAMES =
      Setting.choice(
              "names",
              Names.TOP,
              "How atoms are named: by class and number, as corn_1, or also with what sets them"
                  + " apart, as corn_1_maize_tonnes. auto is what a saved model has, or else top.")
          .orAuto();
  private static final Setting<Integer> PATCH =
      Setting.whole(
          "patch",
          "patch",
          0,
          0,
          "none",
          "For rows that are images: the side of the patches, such as 5, from which the classifier"
              + " learns the probabilities. The atoms remain whole images.");
  private static final OptionList OPTIONS =
      new OptionList(
          List.of(
              ATOMS,
              SPARSITY,
              Setting.SCALE,
              Setting.SEED,
              Setting.THREADS,
              FilterOptions.RANGE,
              FilterOptions.INVERT,
              Roles.NOMINAL,
              Setting.IDS,
              Setting.TOTALS,
              Setting.ABSENT,
              ClassifierSettings.COMPARE,
              ClassifierSettings.GAMMA,
              ClassifierSettings.RIDGE,
              PATCH,
              Setting.IMAGE,
              Setting.POOL,
              NAMES,
              FilterOptions.APPEND,
              SchemeFiles.SAVE_MODEL,
              SchemeFiles.LOAD_MODEL,
              SchemeFiles.OVERWRITE));

  public CNSCByClass() {}

  public static void main(String[] arguments) {
    FilterCommand.run(new CNSCByClass(), arguments);
  }

  @Override
  public String globalInfo() {
    return "Learns a few nonnegative parts (atoms) for each class, and rewrites each row as codes"
        + " that help a classifier. A code is an atom's share among the atoms of its class,"
        + " times the probability that CNSCClassifier gives to that class. A numeric class"
        + " is cut into ranges. The class, ids, texts and dates pass through.\n\n"
        + "The rows that the filter learns from get held-out codes, so you can train on its"
        + " output.\n\n"
        + "For more information see:\n\n"
        + getTechnicalInformation();
  }

  @Override
  protected OptionList optionList() {
    return OPTIONS;
  }

  @Override
  protected FilterJob job(Map<String, String> texts, @Nullable Environment environment) {
    return new ByClassJob(texts, environment);
  }

  private void writeObject(ObjectOutputStream out) throws IOException {
    writeFields(out);
  }

  private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
    readFields(in, texts -> {});
  }

  @Override
  public String atomsTipText() {
    return ATOMS.help();
  }

  @Override
  public String sparsityTipText() {
    return SPARSITY.help();
  }

  @Override
  public String namesTipText() {
    return NAMES.help();
  }

  @Override
  public String patchTipText() {
    return PATCH.help();
  }
}
