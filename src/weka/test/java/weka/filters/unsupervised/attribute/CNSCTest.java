package weka.filters.unsupervised.attribute;

import weka.filters.AbstractFilterTest;
import weka.filters.Filter;

/** Weka's own checks of a filter. */
public class CNSCTest extends AbstractFilterTest {
  public CNSCTest(String name) {
    super(name);
  }

  @Override
  public Filter getFilter() {
    return new CNSC();
  }
}
