package cnsc.internal.weka;

import cnsc.Description;
import cnsc.Drift;
import cnsc.Encoding;
import cnsc.Model;
import cnsc.Progress;
import cnsc.internal.picture.AtomPictures;
import cnsc.spi.Naming;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.util.MathArrays;
import weka.core.Attribute;
import weka.core.Instance;
import weka.core.Instances;
import weka.core.Utils;

/** Instances with their model and codes: all that the viewer shows. */
public record CodedData(Instances data, Selection selection, Encoding encoding, RowNames names) {
  /** An atom's attributes are sought in a row among so many, since a text has few of its words. */
  private static final int SOUGHT = 100;

  private CodedData(Instances data, Selection selection, Encoding encoding) {
    this(data, selection, encoding, RowNames.of(data, selection, encoding.model().schema()));
  }

  /** Fits a model, or takes the saved one if the job names it. */
  public static CodedData of(FilterJob job, Instances data, Progress progress, Remarks remarks)
      throws Exception {
    if (job.loadsModel()) {
      return of(job.load(data, remarks), job, data).checked(remarks);
    }
    Encoding encoding = job.fit(data, progress, remarks);
    return new CodedData(data, job.select(data, encoding.model()), encoding);
  }

  /** Encodes with a given model. */
  public static CodedData of(Model model, FilterJob job, Instances data) {
    Selection selection = job.select(data, model);
    return new CodedData(data, selection, model.encoding(selection.rows(data), job.threads()));
  }

  /** These rows, after a warning if they are unlike the model's training rows. */
  CodedData checked(Remarks remarks) {
    Drift.of(model()).check(selection.rows(data)).ifPresent(remarks.warn());
    return this;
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

  /**
   * A row's own values of the attributes that describe an atom; for a text, the atom's words in it.
   */
  public String traits(int row, int atom) {
    List<Description.Trait> traits = model().describe(atom).traits();
    if (AtomPictures.parts(model(), atom).isEmpty() && model().hasNames()) {
      return traits.stream()
          .flatMap(trait -> Stream.ofNullable(data.attribute(trait.attribute())))
          .map(a -> a.name() + (a.isNominal() ? " = " : " ") + data.get(row).toString(a))
          .collect(Collectors.joining(", "));
    }
    double[] values = original(row);
    List<String> columns = selection.names();
    return IntStream.of(model().topAttributes(atom, SOUGHT))
        .filter(c -> Math.abs(values[c]) > 0)
        .limit(Naming.TOP_ATTRIBUTES)
        .mapToObj(c -> columns.get(c) + " " + Utils.doubleToString(values[c], 3))
        .collect(Collectors.joining(", "));
  }

  /** For each atom, the mean of the observed values, in which each row counts by its code. */
  public double[][] meanRowByAtom() {
    double[][] sums = new double[model().size()][selection.width()];
    double[][] weights = new double[model().size()][selection.width()];
    for (int i = 0; i < data.size(); i++) {
      double[] row = original(i);
      for (int j = 0; j < sums.length; j++) {
        double weight = data.get(i).weight() * use(i, j);
        for (int c = 0; c < row.length && weight > 0; c++) {
          if (!Double.isNaN(row[c])) {
            sums[j][c] += weight * row[c];
            weights[j][c] += weight;
          }
        }
      }
    }
    return IntStream.range(0, sums.length)
        .mapToObj(j -> MathArrays.ebeDivide(sums[j], weights[j]))
        .toArray(double[][]::new);
  }

  /** The weighted mean code of each class that occurs. Empty unless the class is nominal. */
  public Map<String, double[]> meanCodeByClass() {
    Map<String, double[]> means = new LinkedHashMap<>();
    Attribute groups = names.groups().orElse(null);
    if (groups == null) {
      return means;
    }
    double[][] sums = new double[groups.numValues()][model().size()];
    double[] weights = new double[sums.length];
    for (int i = 0; i < data.size(); i++) {
      Instance row = data.get(i);
      if (!row.isMissing(groups)) {
        int c = (int) row.value(groups);
        sums[c] = MathArrays.ebeAdd(sums[c], MathArrays.scale(row.weight(), uses(i)));
        weights[c] += row.weight();
      }
    }
    for (int c = 0; c < sums.length; c++) {
      if (weights[c] > 0) {
        means.put(groups.value(c), MathArrays.scale(1 / weights[c], sums[c]));
      }
    }
    return means;
  }

  /** The codes that another model, or this one in other units, gives to some of the rows. */
  public Encoding encode(Model other, int[] rows) {
    return other.encoding(selection.rows(IntStream.of(rows).mapToObj(data::get).toList()), 0);
  }
}
