package cnsc.internal.weka;

import weka.core.TechnicalInformation;
import weka.core.TechnicalInformation.Field;

/** The paper, in Weka's form. */
public final class Citation {
  private Citation() {}

  public static TechnicalInformation paper() {
    TechnicalInformation paper = new TechnicalInformation(TechnicalInformation.Type.INPROCEEDINGS);
    paper.setValue(Field.AUTHOR, "Fei Wang and Ping Li");
    paper.setValue(Field.TITLE, "Compressed Nonnegative Sparse Coding");
    paper.setValue(Field.BOOKTITLE, "IEEE International Conference on Data Mining");
    paper.setValue(Field.YEAR, "2010");
    return paper;
  }
}
