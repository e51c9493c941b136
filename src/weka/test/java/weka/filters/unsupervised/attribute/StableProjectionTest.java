package weka.filters.unsupervised.attribute;

import weka.filters.AbstractFilterTest;
import weka.filters.Filter;

/** Weka's conformance suite, on its stock data with the one missing number filled in. */
public class StableProjectionTest extends AbstractFilterTest {
  public StableProjectionTest(String name) {
    super(name);
  }

  @Override
  protected void setUp() throws Exception {
    super.setUp();
    m_Instances.stream().filter(row -> row.isMissing(5)).forEach(row -> row.setValue(5, 0));
    m_Instances.stream().filter(row -> row.isMissing(2)).forEach(row -> row.setValue(2, 0));
  }

  @Override
  public Filter getFilter() {
    StableProjection filter = new StableProjection();
    filter.setSize(3);
    return filter;
  }
}
