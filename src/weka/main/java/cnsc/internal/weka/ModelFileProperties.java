package cnsc.internal.weka;

import java.io.File;
import javax.swing.JFileChooser;
import weka.gui.FilePropertyMetadata;

/** The bean properties for a model's file, which the filter and the classifier share. */
public interface ModelFileProperties extends OptionTexts {
  @FilePropertyMetadata(fileChooserDialogType = JFileChooser.SAVE_DIALOG, directoriesOnly = false)
  default File getSaveModel() {
    return new File(text(SchemeFiles.SAVE_MODEL));
  }

  default void setSaveModel(File value) {
    set(SchemeFiles.SAVE_MODEL, value);
  }

  default String saveModelTipText() {
    return SchemeFiles.SAVE_MODEL.help();
  }

  @FilePropertyMetadata(fileChooserDialogType = JFileChooser.OPEN_DIALOG, directoriesOnly = false)
  default File getLoadModel() {
    return new File(text(SchemeFiles.LOAD_MODEL));
  }

  default void setLoadModel(File value) {
    set(SchemeFiles.LOAD_MODEL, value);
  }

  default String loadModelTipText() {
    return SchemeFiles.LOAD_MODEL.help();
  }

  default boolean getOverwrite() {
    return Boolean.parseBoolean(text(SchemeFiles.OVERWRITE));
  }

  default void setOverwrite(boolean value) {
    set(SchemeFiles.OVERWRITE, value);
  }

  default String overwriteTipText() {
    return SchemeFiles.OVERWRITE.help();
  }
}
