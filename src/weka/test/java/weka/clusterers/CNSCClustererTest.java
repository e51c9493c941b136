package weka.clusterers;

/** Weka's own checks of a clusterer. */
public class CNSCClustererTest extends AbstractClustererTest {
  public CNSCClustererTest(String name) {
    super(name);
  }

  @Override
  public Clusterer getClusterer() {
    return new CNSCClusterer();
  }
}
