package cnsc.internal.weka;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import weka.core.OptionHandler;
import weka.core.PropertyPath;

/** GridSearch and MultiSearch reach a property through PropertyPath, and need it to be a number. */
class NumericPropertiesTest {
  @ParameterizedTest
  @CsvSource({
    "weka.classifiers.functions.CNSCClassifier, atoms sparsity patch pool",
    "weka.clusterers.CNSCClusterer, numClusters atoms sparsity kd kn sketchWidth iterations",
    "weka.filters.unsupervised.attribute.CNSC, atoms sparsity kd kn sketchWidth patch pool"
  })
  void aNumberIsSetAndItsDefaultComesBack(Class<?> type, String properties) throws Exception {
    OptionHandler scheme = (OptionHandler) type.getConstructor().newInstance();
    String[] defaults = scheme.getOptions();

    for (String property : properties.split(" ")) {
      Object byDefault = PropertyPath.getValue(scheme, property);
      PropertyPath.setValue(scheme, property, 7);
      assertThat(((Number) PropertyPath.getValue(scheme, property)).intValue()).isEqualTo(7);
      assertThat(scheme.getOptions()).as(property).containsAnyOf("7", "7.0");
      PropertyPath.setValue(scheme, property, byDefault);
      assertThat(scheme.getOptions()).as(property).isEqualTo(defaults);
    }
  }
}
