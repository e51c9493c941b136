package cnsc.internal.task.classify;

import cnsc.internal.linalg.Vectors;
import cnsc.internal.report.Ranking;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;

/** A classifier in words. */
public final class ClassSummary {
  private static final int LEADING = 3;

  private ClassSummary() {}

  /** What was chosen, then each class with its leading atoms. */
  public static String of(FittedClassifier fitted) {
    ClassDictionaries dictionaries = fitted.dictionaries();
    List<String> columns = fitted.features().preparation().columnNames();
    StringBuilder text =
        new StringBuilder(
            String.format(
                Locale.ROOT,
                "CNSC classifier: %d classes, %d atoms of %d attributes\n",
                dictionaries.classes(),
                dictionaries.atoms().length,
                fitted.features().preparation().attributes()));
    Function<float[], double[]> onAttributes =
        atom -> fitted.features().preparation().joinSigns(Vectors.toDoubles(atom));
    Ranking ranking =
        new Ranking(
            Arrays.stream(dictionaries.atoms()).map(onAttributes),
            fitted.features().preparation().attributes());
    fitted.notes().forEach(note -> text.append(note).append('\n'));
    for (int c = 0; c < dictionaries.classes(); c++) {
      float[][] atoms =
          Arrays.copyOfRange(
              dictionaries.atoms(), dictionaries.firstAtom()[c], dictionaries.firstAtom()[c + 1]);
      text.append(
          String.format(
              Locale.ROOT,
              "\nClass %s: %.1f%% of the rows, %d atoms\n",
              fitted.classes().get(c).replaceAll("\\p{Cntrl}", " "),
              100 * dictionaries.shares()[c],
              atoms.length));
      Arrays.stream(mostTypical(atoms))
          .limit(LEADING)
          .forEach(
              j ->
                  text.append("  ")
                      .append(ranking.line(onAttributes.apply(atoms[j]), columns))
                      .append('\n'));
    }
    return text.toString();
  }

  /** The atoms by their cosine with the mean of all. */
  private static int[] mostTypical(float[][] atoms) {
    float[] sum = new float[atoms.length == 0 ? 0 : atoms[0].length];
    Arrays.stream(atoms).forEach(atom -> Vectors.addScaled(1, atom, sum));
    return Vectors.descendingOrder(
        Arrays.stream(atoms).mapToDouble(atom -> Vectors.dot(atom, sum)).toArray());
  }
}
