package cnsc.internal.weka;

import cnsc.internal.data.Row;
import cnsc.internal.fit.Fit;
import cnsc.internal.fit.Listener;
import cnsc.internal.math.Vectors;
import cnsc.internal.model.Encoder;
import cnsc.internal.model.FittedModel;
import cnsc.internal.model.Summary;
import cnsc.internal.options.Setting;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.commons.math3.util.MathArrays;
import weka.core.Instance;
import weka.core.Instances;

/** Instances with their model and codes: all that the viewer shows. */
public record CodedData(FittedModel model, Instances data, Selection selection, double[][] codes) {
  /** Fits a model, or takes the saved one if the job names it. */
  public static CodedData of(
      FilterJob job, Instances data, Listener listener, Consumer<String> warn) throws Exception {
    if (job.loadsModel()) {
      return of(job.load(data, warn), job, data);
    }
    Fit fit = job.fit(data, listener, warn);
    return new CodedData(fit.model(), data, job.select(data), fit.codes());
  }

  /** Encodes with a given model. */
  public static CodedData of(FittedModel model, FilterJob job, Instances data) {
    Selection selection = job.select(data, model);
    return new CodedData(
        model,
        data,
        selection,
        new Encoder(model.dictionary())
            .encode(selection.table(data), job.settings().get(Setting.THREADS))
            .codes());
  }

  /** The rows as the filter would emit them. */
  public Instances output(FilterJob job) {
    Coder coder = new Coder(model, data, job);
    return coder.output(data, codes, coder.header());
  }

  /** The rows with the largest codes for an atom, largest first. */
  public int[] topRows(int atom, int most) {
    return Summary.strongest(Arrays.stream(codes).mapToDouble(code -> code[atom]).toArray(), most);
  }

  /** A row's coded attributes. */
  public double[] original(int index) {
    Row row = new Row();
    selection.table(data).read(index, row);
    return row.toArray(selection.width());
  }

  public double[] rebuilt(int index) {
    return model.dictionary().rebuild(selection.table(data), index, codes[index]);
  }

  /** A row's class, or nothing if the data has none. */
  public String label(int index) {
    if (data.classIndex() < 0) {
      return "";
    }
    Instance row = data.get(index);
    return data.classAttribute().isNominal() && !row.classIsMissing()
        ? row.stringValue(data.classIndex())
        : row.toString(data.classIndex());
  }

  /** The weighted mean code of each class that occurs. Empty unless the class is nominal. */
  public Map<String, double[]> meanCodeByClass() {
    Map<String, double[]> means = new LinkedHashMap<>();
    if (data.classIndex() < 0 || !data.classAttribute().isNominal()) {
      return means;
    }
    double[][] sums = new double[data.numClasses()][model.dictionary().size()];
    double[] weights = new double[sums.length];
    for (int i = 0; i < codes.length; i++) {
      Instance row = data.get(i);
      if (!row.classIsMissing()) {
        Vectors.addScaled(row.weight(), codes[i], sums[(int) row.classValue()]);
        weights[(int) row.classValue()] += row.weight();
      }
    }
    for (int c = 0; c < sums.length; c++) {
      if (weights[c] > 0) {
        means.put(data.classAttribute().value(c), MathArrays.scale(1 / weights[c], sums[c]));
      }
    }
    return means;
  }
}
