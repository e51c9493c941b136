package cnsc.spark;

import cnsc.Cnsc;
import cnsc.Model;
import cnsc.Nominal;
import cnsc.Rows;
import cnsc.spi.Naming;
import cnsc.spi.OldOptions;
import cnsc.spi.Roles;
import cnsc.spi.Setting;
import java.util.List;
import java.util.Map;
import org.apache.spark.ml.Estimator;
import org.apache.spark.ml.param.Param;
import org.apache.spark.ml.param.ParamMap;
import org.apache.spark.ml.util.DefaultParamsReader;
import org.apache.spark.ml.util.DefaultParamsWritable;
import org.apache.spark.ml.util.Identifiable$;
import org.apache.spark.ml.util.MLReader;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.types.StructType;
import org.slf4j.LoggerFactory;

/** Learns atoms from a column of vectors. It passes over the data several times, so cache it. */
public final class CNSC extends Estimator<CNSCModel> implements DefaultParamsWritable {
  private static final long serialVersionUID = 1;

  private final String uid;
  private final SettingParams options;

  public CNSC() {
    this(Identifiable$.MODULE$.randomUID("cnsc"));
  }

  public CNSC(String uid) {
    this.uid = uid;
    options = new SettingParams(this);
    options.setDefaults(this, Map.of());
  }

  /** Returns the reader of saved estimators. Spark's pipelines find this method by its name. */
  public static MLReader<CNSC> read() {
    return new DefaultParamsReader<>() {
      @Override
      public CNSC load(String path) {
        return super.load(path).upgraded();
      }
    };
  }

  /** Releases 2 and 3 saved a default for the sparsity, and read that value as auto. */
  private CNSC upgraded() {
    if (!hasDefault(options.param(Setting.SPARSITY.name()))) {
      return this;
    }
    Map<String, String> texts = options.texts(this);
    OldOptions.upgrade(texts);
    CNSC fresh =
        new CNSC(uid)
            .setInputCol(getOrDefault(options.inputCol))
            .setOutputCol(getOrDefault(options.outputCol))
            .setWeightCol(getOrDefault(options.weightCol));
    texts.forEach(fresh::setOption);
    return fresh;
  }

  /** Opens an estimator that {@code save} wrote. */
  public static CNSC load(String path) {
    return read().load(path);
  }

  public CNSC setInputCol(String name) {
    set(options.inputCol, name);
    return this;
  }

  public CNSC setOutputCol(String name) {
    set(options.outputCol, name);
    return this;
  }

  public CNSC setWeightCol(String name) {
    set(options.weightCol, name);
    return this;
  }

  /**
   * Names the values of the vectors, in place of any names in the column's metadata. After
   * CountVectorizer, which writes none, give its model's {@code vocabulary()}.
   */
  public CNSC setAttributeNames(String[] names) {
    set(options.attributeNames, names.clone());
    return this;
  }

  /**
   * 0, the default, leaves the number to the fit; {@code setOption("atoms", "best")}, to a sweep.
   */
  public CNSC setAtoms(int count) {
    return setOption(Setting.ATOMS.name(), count);
  }

  public CNSC setSparsity(double sparsity) {
    return setOption(Setting.SPARSITY.name(), sparsity);
  }

  public CNSC setSeed(long seed) {
    return setOption(Setting.SEED.name(), seed);
  }

  /**
   * Sets any option by its name on the command line, such as {@code scale} or {@code sample-rows}.
   */
  public CNSC setOption(String name, Object value) {
    options.set(this, name, value);
    return this;
  }

  @Override
  public CNSCModel fit(Dataset<?> data) {
    transformSchema(data.schema());
    Nominal nominal = options.value(this, Roles.NOMINAL);
    Rows rows =
        Rows.fromHost(
            Partitions.of(
                data,
                getOrDefault(options.inputCol),
                getOrDefault(options.weightCol),
                List.of(getOrDefault(options.attributeNames)),
                nominal));
    Model model = SettingParams.inOwnWords(() -> Cnsc.fit(rows, options.options(this)));
    model.warnings(SettingParams.SPELLING).forEach(LoggerFactory.getLogger(CNSC.class)::warn);
    return copyValues(new CNSCModel(uid, model), ParamMap.empty())
        .withFittedAtoms()
        .setParent(this);
  }

  @Override
  public StructType transformSchema(StructType schema) {
    options.options(this);
    // Only the fit knows the width of pooled codes.
    boolean patches = options.value(this, Setting.PATCH) > 0;
    int atoms = patches ? 0 : Math.max(0, options.value(this, Setting.ATOMS));
    return VectorColumns.withCodes(
        schema,
        getOrDefault(options.inputCol),
        getOrDefault(options.outputCol),
        Naming.atoms(atoms));
  }

  @Override
  public Param<?>[] params() {
    return options.all();
  }

  @Override
  public CNSC copy(ParamMap extra) {
    return defaultCopy(extra);
  }

  @Override
  public String uid() {
    return uid;
  }
}
