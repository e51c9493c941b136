package weka.filters.unsupervised.attribute;

import cnsc.Emit;
import cnsc.Names;
import cnsc.Nominal;
import cnsc.Options;
import cnsc.internal.output.Outputs;
import cnsc.internal.weka.CodingFilter;
import cnsc.internal.weka.FilterCommand;
import cnsc.internal.weka.FilterJob;
import cnsc.internal.weka.FilterOptions;
import cnsc.internal.weka.FilterProperties;
import cnsc.internal.weka.OptionList;
import cnsc.internal.weka.SchemeFiles;
import cnsc.spi.Choices;
import cnsc.spi.OldOptions;
import cnsc.spi.Roles;
import cnsc.spi.Setting;
import java.io.File;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamField;
import java.util.Map;
import javax.swing.JFileChooser;
import org.jspecify.annotations.Nullable;
import weka.core.Environment;
import weka.filters.UnsupervisedFilter;
import weka.gui.FilePropertyMetadata;

/** Learns nonnegative atoms from the first batch, and rewrites every row as its sparse code. */
public class CNSC extends CodingFilter implements UnsupervisedFilter, FilterProperties {
  private static final long serialVersionUID = 1;

  @SuppressWarnings("UnusedVariable") // Serialisation reads it.
  private static final ObjectStreamField[] serialPersistentFields = serialForm();

  public CNSC() {}

  public static void main(String[] arguments) {
    FilterCommand.run(new CNSC(), arguments);
  }

  @Override
  public String globalInfo() {
    return "Learns a few nonnegative parts (atoms) from the numeric and nominal attributes, and"
        + " rewrites each row as a sparse, nonnegative mix of them. With sparsity 0 this is"
        + " nonnegative matrix factorisation (NMF). The class, ids, texts and dates pass"
        + " through.\n\n"
        + "To cross-validate, put this filter in a FilteredClassifier, so that the atoms"
        + " never see a test fold.\n\n"
        + "For more information see:\n\n"
        + getTechnicalInformation();
  }

  @Override
  protected OptionList optionList() {
    return FilterOptions.ALL;
  }

  @Override
  protected Map<String, String> parse(String[] arguments) throws Exception {
    return optionList().parse(arguments, CNSC::upgradeFlow);
  }

  @Override
  protected FilterJob job(Map<String, String> texts, @Nullable Environment environment) {
    return new FilterJob(texts, environment);
  }

  private void writeObject(ObjectOutputStream out) throws IOException {
    writeFields(out);
  }

  private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
    readFields(in, CNSC::upgrade);
  }

  private static void upgrade(Map<String, String> texts) {
    // Releases 1 and 2 had no such option. They passed nominal attributes through, and coded ids.
    if (texts.putIfAbsent(Roles.NOMINAL.name(), Choices.word(Nominal.PASS)) == null) {
      texts.replace(FilterOptions.RANGE.name(), FilterOptions.RANGE.byDefault(), "1-last");
    }
    texts.putIfAbsent(Setting.SELECT.name(), Choices.word(Options.Select.NONE));
    upgradeFlow(texts);
  }

  /** Earlier releases named the atoms of a new fit by numbers, unless they were told otherwise. */
  private static void upgradeFlow(Map<String, String> texts) {
    OldOptions.upgrade(texts);
    if (SchemeFiles.LOAD_MODEL.textIn(texts).isEmpty()
        && Setting.NAMES.textIn(texts).equals(Setting.AUTO)) {
      texts.put(Setting.NAMES.name(), Names.NUMBERS.toString());
    }
  }

  public Emit getEmit() {
    return OptionList.value(Outputs.EMIT, optionTexts());
  }

  public void setEmit(Emit value) {
    set(Outputs.EMIT, value);
  }

  public String emitTipText() {
    return Outputs.EMIT.help();
  }

  public String getFixed() {
    return text(Setting.FIXED);
  }

  public void setFixed(String value) {
    set(Setting.FIXED, value);
  }

  public String fixedTipText() {
    return Setting.FIXED.help();
  }

  @FilePropertyMetadata(fileChooserDialogType = JFileChooser.OPEN_DIALOG, directoriesOnly = false)
  public File getInitialAtoms() {
    return new File(text(FilterOptions.INITIAL_ATOMS));
  }

  public void setInitialAtoms(File value) {
    set(FilterOptions.INITIAL_ATOMS, value);
  }

  public String initialAtomsTipText() {
    return FilterOptions.INITIAL_ATOMS.help();
  }

  @FilePropertyMetadata(fileChooserDialogType = JFileChooser.SAVE_DIALOG, directoriesOnly = false)
  public File getExportAtoms() {
    return new File(text(FilterOptions.EXPORT_ATOMS));
  }

  public void setExportAtoms(File value) {
    set(FilterOptions.EXPORT_ATOMS, value);
  }

  public String exportAtomsTipText() {
    return FilterOptions.EXPORT_ATOMS.help();
  }
}
