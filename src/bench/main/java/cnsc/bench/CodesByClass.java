package cnsc.bench;

import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import weka.classifiers.functions.CNSCClassifier;
import weka.core.Instances;
import weka.filters.AllFilter;
import weka.filters.Filter;
import weka.filters.MultiFilter;
import weka.filters.supervised.attribute.AddClassification;
import weka.filters.supervised.attribute.CNSCByClass;
import weka.filters.unsupervised.attribute.Remove;

/**
 * Five learners' accuracy on the raw data, behind CNSCByClass, and on the probabilities of
 * AddClassification with CNSCClassifier, in a threefold cross-validation. The arguments are the
 * kit's folder and the data sets.
 */
public final class CodesByClass {
  private static final int FOLDS = 3;

  /** The learners take minutes on more rows of raw wide data. */
  private static final int MOST_ROWS = 1500;

  private CodesByClass() {}

  public static void main(String[] arguments) throws Exception {
    DataSets sets = new DataSets(Path.of(arguments[0]));
    for (String title : List.of("Raw data", "CNSCByClass", "AddClassification")) {
      Means table = new Means("%.1f", title, "J48", "NaiveBayes", "IBk", "SMO", "RandomForest");
      for (String name : List.of(arguments).subList(1, arguments.length)) {
        Instances all = sets.arff(name);
        all.randomize(new Random(1));
        Instances data = new Instances(all, 0, Math.min(MOST_ROWS, all.size()));
        Supplier<Filter> filters =
            switch (title) {
              case "Raw data" -> AllFilter::new;
              case "CNSCByClass" -> CNSCByClass::new;
              default -> () -> probabilities(data.numAttributes() - 1);
            };
        table.add(name, Filters.accuracies(filters, data, FOLDS, 1));
      }
      table.finish();
    }
  }

  /** Puts the classifier's probabilities in the place of so many leading attributes. */
  private static Filter probabilities(int attributes) {
    AddClassification add = new AddClassification();
    add.setClassifier(new CNSCClassifier());
    add.setOutputDistribution(true);
    Remove remove = new Remove();
    remove.setAttributeIndices("1-" + attributes);
    MultiFilter both = new MultiFilter();
    both.setFilters(new Filter[] {add, remove});
    return both;
  }
}
