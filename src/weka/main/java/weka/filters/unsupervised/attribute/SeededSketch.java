package weka.filters.unsupervised.attribute;

import cnsc.internal.weka.SketchFilter;
import java.util.SplittableRandom;
import weka.core.Instances;
import weka.filters.Filter;
import weka.filters.MultiFilter;

/** Lets an ensemble, such as RandomCommittee, give each of its members another sketch. */
public final class SeededSketch extends MultiFilter {
  private static final long serialVersionUID = 1;

  public SeededSketch() {
    setFilters(new Filter[] {new StableProjection()});
  }

  @Override
  public String globalInfo() {
    return "Applies StableProjection, BBitMinHash or CNSC, with seeds that are drawn from its own."
        + " FilteredClassifier sets that seed, so the members of a RandomCommittee differ.";
  }

  @Override
  public boolean setInputFormat(Instances header) throws Exception {
    SplittableRandom seeds = new SplittableRandom(getSeed());
    for (Filter filter : getFilters()) {
      if (filter instanceof SketchFilter sketch) {
        sketch.setSeed(seeds.nextLong());
      } else if (filter instanceof CNSC codes) {
        codes.setSeed(seeds.nextLong());
      }
    }
    return super.setInputFormat(header);
  }
}
