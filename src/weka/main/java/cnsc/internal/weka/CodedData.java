package cnsc.internal.weka;

import cnsc.Encoding;
import cnsc.Model;
import cnsc.Progress;
import cnsc.internal.page.ModelPage;
import cnsc.internal.page.RowSample;
import cnsc.internal.picture.ImageShape;
import cnsc.spi.Naming;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.commons.math3.util.MathArrays;
import weka.core.Instance;
import weka.core.Instances;

/** Instances with their model and codes: all that the viewer shows. */
public record CodedData(Instances data, Selection selection, Encoding encoding) {
  /** Fits a model, or takes the saved one if the job names it. */
  public static CodedData of(FilterJob job, Instances data, Progress progress, Remarks remarks)
      throws Exception {
    if (job.loadsModel()) {
      return of(job.load(data, remarks), job, data);
    }
    Encoding encoding = job.fit(data, progress, remarks);
    return new CodedData(data, job.select(data, encoding.model()), encoding);
  }

  /** Encodes with a given model. */
  public static CodedData of(Model model, FilterJob job, Instances data) {
    Selection selection = job.select(data, model);
    return new CodedData(data, selection, model.encoding(selection.rows(data), job.threads()));
  }

  public Model model() {
    return encoding.model();
  }

  /** The rows as the filter would emit them. */
  public Instances output(FilterJob job) {
    Coder coder = new Coder(model(), data, job);
    return coder.output(data, encoding, coder.header());
  }

  /** The rows with the largest codes for an atom, largest first. */
  public int[] topRows(int atom, int most) {
    return Naming.strongest(
        IntStream.range(0, data.size()).mapToDouble(i -> use(i, atom)).toArray(), most);
  }

  /** How much of each atom a row holds: its code, which with patches is summed over the grid. */
  public double[] uses(int row) {
    return IntStream.range(0, model().size()).mapToDouble(atom -> use(row, atom)).toArray();
  }

  private double use(int row, int atom) {
    double sum = 0;
    for (int at = atom; at < model().codeSize(); at += model().size()) {
      sum += encoding.code(row, at);
    }
    return sum;
  }

  /** A row's coded attributes. */
  public double[] original(int index) {
    return selection.values(data.get(index));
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
    double[][] sums = new double[data.numClasses()][model().size()];
    double[] weights = new double[sums.length];
    for (int i = 0; i < data.size(); i++) {
      Instance row = data.get(i);
      if (!row.classIsMissing()) {
        int c = (int) row.classValue();
        sums[c] = MathArrays.ebeAdd(sums[c], MathArrays.scale(row.weight(), uses(i)));
        weights[c] += row.weight();
      }
    }
    for (int c = 0; c < sums.length; c++) {
      if (weights[c] > 0) {
        means.put(data.classAttribute().value(c), MathArrays.scale(1 / weights[c], sums[c]));
      }
    }
    return means;
  }

  /** The codes that another model, or this one in other units, gives to some of the rows. */
  public Encoding encode(Model other, int[] rows) {
    return other.encoding(selection.rows(IntStream.of(rows).mapToObj(data::get).toList()), 0);
  }

  /** Writes the web page of the model and these rows. */
  public void savePage(Optional<ImageShape> shape, Path file) throws IOException {
    RowSample sample = new RowSample(model(), data.size());
    int[] rows = IntStream.range(0, data.size()).filter(sample::wants).toArray();
    Encoding codes = encode(sample.model(), rows);
    boolean labelled = data.classIndex() >= 0 && !data.classAttribute().isNumeric();
    for (int t = 0; t < rows.length; t++) {
      sample.add(rows[t], labelled ? label(rows[t]) : "", codes.code(t));
    }
    ModelPage.save(model(), shape, sample, file);
  }
}
