package cnsc.internal.weka;

import cnsc.Cnsc;
import cnsc.Encoding;
import cnsc.Model;
import cnsc.Options;
import cnsc.Progress;
import cnsc.Rows;
import cnsc.spi.Refusal;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import weka.core.Attribute;
import weka.core.Environment;
import weka.core.Instances;

/** The supervised filter's job, whose atoms are learned class by class. */
public final class ByClassJob extends FilterJob {
  public ByClassJob(Map<String, String> options, @Nullable Environment environment) {
    super(options, environment);
  }

  @Override
  boolean learnsClass() {
    return true;
  }

  @Override
  Encoding learn(Rows rows, Instances data, Options fitting, Progress progress) {
    if (data.classIndex() < 0) {
      throw new Refusal("CNSCByClass needs a class: choose one (-c last), or use the filter CNSC.");
    }
    Attribute target = data.classAttribute();
    if (target.isNumeric()) {
      return Cnsc.fitByClass(rows, Training.numbers(data, target), fitting, progress);
    }
    if (!target.isNominal()) {
      throw Refusal.format(
          "The class '%s' is neither nominal nor numeric: choose another, or put StringToNominal"
              + " first.",
          target.name());
    }
    List<String> classes = Selection.describe(target).labels();
    return Cnsc.fitByClass(rows, Training.labels(data, target), classes, fitting, progress);
  }

  @Override
  public Model load(Path file) throws IOException {
    Model model = super.load(file);
    if (model.atomClasses().isEmpty()) {
      throw Refusal.format(
          "The atoms of '%s' were not learned by class: load it in the unsupervised filter CNSC.",
          file);
    }
    return model;
  }
}
