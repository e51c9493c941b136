package weka.filters.unsupervised.attribute;

import weka.core.Instance;
import weka.filters.AbstractFilterTest;
import weka.filters.Filter;

/** Weka's own checks of a filter. */
public class CNSCTest extends AbstractFilterTest {
  public CNSCTest(String name) {
    super(name);
  }

  @Override
  protected void setUp() throws Exception {
    super.setUp();
    m_Instances.removeIf(Instance::hasMissingValue);
  }

  /** One atom has one best fit, so the reference output holds on every processor. */
  @Override
  public Filter getFilter() {
    CNSC filter = new CNSC();
    filter.setAtoms(1);
    return filter;
  }
}
