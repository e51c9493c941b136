package weka.filters.supervised.attribute;

import weka.filters.AbstractFilterTest;
import weka.filters.Filter;

/** Weka's own checks of a filter. */
public class CNSCByClassTest extends AbstractFilterTest {
  public CNSCByClassTest(String name) {
    super(name);
  }

  @Override
  protected void setUp() throws Exception {
    super.setUp();
    m_Instances.setClassIndex(1);
  }

  @Override
  public Filter getFilter() {
    return new CNSCByClass();
  }
}
