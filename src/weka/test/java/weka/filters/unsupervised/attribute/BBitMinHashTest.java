package weka.filters.unsupervised.attribute;

import weka.core.Instances;
import weka.filters.AbstractFilterTest;
import weka.filters.Filter;

/** Weka's conformance suite, on its stock data with the one missing number filled in. */
public class BBitMinHashTest extends AbstractFilterTest {
  public BBitMinHashTest(String name) {
    super(name);
  }

  @Override
  protected void setUp() throws Exception {
    super.setUp();
    m_Instances.stream().filter(row -> row.isMissing(5)).forEach(row -> row.setValue(5, 0));
    m_Instances.stream().filter(row -> row.isMissing(2)).forEach(row -> row.setValue(2, 0));
  }

  /** The stock data for classifiers is dense, which the filter refuses. */
  @Override
  protected Instances getFilteredClassifierData() throws Exception {
    Instances data = super.getFilteredClassifierData();
    for (int a = 0; a < data.numAttributes(); a++) {
      for (int i = a % 2; i < data.size() && data.attribute(a).isNumeric(); i += 2) {
        data.get(i).setValue(a, 0);
      }
    }
    return data;
  }

  @Override
  public Filter getFilter() {
    BBitMinHash filter = new BBitMinHash();
    filter.setSize(3);
    return filter;
  }
}
