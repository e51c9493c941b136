package weka.filters.unsupervised.attribute;

import cnsc.internal.host.Setting;
import cnsc.internal.weka.OptionList;
import cnsc.internal.weka.SketchFilter;
import java.util.Enumeration;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import weka.core.Instances;
import weka.core.Option;
import weka.core.Randomizable;
import weka.filters.Filter;
import weka.filters.MultiFilter;

/** Lets an ensemble, such as RandomCommittee, give each of its members another sketch. */
public final class SeededSketch extends MultiFilter implements Randomizable {
  private static final long serialVersionUID = 1;

  private static final Setting<Integer> SEED =
      Setting.whole(
          "seed",
          "S",
          1,
          Integer.MIN_VALUE,
          "",
          "The seed from which those of the filters are drawn.");
  private static final OptionList OPTIONS = new OptionList(List.of(SEED));

  private int seed = 1;

  public SeededSketch() {
    setFilters(new Filter[] {new StableProjection()});
  }

  @Override
  public String globalInfo() {
    return "Applies StableProjection, BBitMinHash or CNSC, with seeds that are drawn from its own."
               + " FilteredClassifier sets that seed, so the members of a RandomCommittee differ.";
  }

  @Override
  public int getSeed() {
    return seed;
  }

  @Override
  public void setSeed(int value) {
    seed = value;
  }

  public String seedTipText() {
    return SEED.help();
  }

  @Override
  public boolean setInputFormat(Instances header) throws Exception {
    SplittableRandom seeds = new SplittableRandom(seed);
    for (Filter filter : getFilters()) {
      if (filter instanceof SketchFilter sketch) {
        sketch.setSeed(seeds.nextLong());
      } else if (filter instanceof CNSC codes) {
        codes.setSeed(seeds.nextLong());
      }
    }
    return super.setInputFormat(header);
  }

  @Override
  public Enumeration<Option> listOptions() {
    return OPTIONS.describe(super.listOptions());
  }

  @Override
  public void setOptions(String[] arguments) throws Exception {
    seed = OptionList.value(SEED, OPTIONS.parse(arguments));
    super.setOptions(arguments);
  }

  @Override
  public String[] getOptions() {
    return OPTIONS.format(Map.of(SEED.name(), String.valueOf(seed)), super.getOptions());
  }
}
