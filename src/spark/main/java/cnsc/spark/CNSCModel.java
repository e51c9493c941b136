package cnsc.spark;

import cnsc.Schema;
import cnsc.Schema.Attribute;
import cnsc.spi.Matching;
import cnsc.spi.Setting;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.ml.Model;
import org.apache.spark.ml.linalg.SQLDataTypes;
import org.apache.spark.ml.param.Param;
import org.apache.spark.ml.param.ParamMap;
import org.apache.spark.ml.util.Identifiable$;
import org.apache.spark.ml.util.MLReader;
import org.apache.spark.ml.util.MLWritable;
import org.apache.spark.ml.util.MLWriter;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** Adds a column of dense codes. Attributes are matched by name where both sides have names. */
public final class CNSCModel extends Model<CNSCModel> implements MLWritable {
  private static final long serialVersionUID = 1;

  private final String uid;
  private final byte[] bytes;
  private final SettingParams options;
  private transient cnsc.@Nullable Model fitted;

  CNSCModel(String uid, cnsc.Model model) {
    this.uid = uid;
    bytes = model.toBytes();
    fitted = model;
    options = new SettingParams(this);
    options.setDefaults(this, model.options());
    withFittedAtoms();
  }

  /** Sets the parameter atoms to their number, where the estimator's may have left that open. */
  CNSCModel withFittedAtoms() {
    options.set(this, Setting.ATOMS.name(), fitted().size());
    return this;
  }

  /** Opens a model that any host saved, from the driver's own disk. */
  public static CNSCModel fromFile(Path file) throws IOException {
    return new CNSCModel(Identifiable$.MODULE$.randomUID("cnsc"), cnsc.Model.load(file));
  }

  /** Returns the reader of saved models. Spark's pipelines find this method by its name. */
  public static MLReader<CNSCModel> read() {
    return new Persistence.Reader();
  }

  /** Opens a model that {@code save} wrote. */
  public static CNSCModel load(String path) {
    return read().load(path);
  }

  /**
   * Writes the model for any host, with its units, names and absent as they now stand, to the
   * driver's own disk.
   */
  public void toFile(Path file) throws IOException {
    shown().save(file);
  }

  /** J / ‖X‖² on all training rows. */
  public double loss() {
    return fitted().loss();
  }

  /** Describes the model for people to read. The layout may change between releases. */
  public String summary() {
    return shown().summary(SettingParams.SPELLING);
  }

  public CNSCModel setInputCol(String name) {
    set(options.inputCol, name);
    return this;
  }

  public CNSCModel setOutputCol(String name) {
    set(options.outputCol, name);
    return this;
  }

  /** Names the values of later vectors, as {@link CNSC#setAttributeNames} does for a fit. */
  public CNSCModel setAttributeNames(String[] names) {
    set(options.attributeNames, names.clone());
    return this;
  }

  @Override
  public Dataset<Row> transform(Dataset<?> data) {
    String input = getOrDefault(options.inputCol);
    String output = getOrDefault(options.outputCol);
    StructType schema = transformSchema(data.schema());
    cnsc.Model model = shown();
    // A model that took a feature's indices for numbers goes on doing so.
    List<String> names = List.of(getOrDefault(options.attributeNames));
    Schema present =
        VectorColumns.schema(
            schema.apply(input),
            names.isEmpty() ? model.attributes() : names.size(),
            names,
            nominal ->
                !model.hasNames() || model.attributeNames().contains(nominal.name())
                    ? Attribute.number(nominal.name())
                    : nominal);
    if (model.hasNames() != present.hasNames()) {
      LoggerFactory.getLogger(CNSCModel.class).warn(Matching.BY_POSITION);
    }
    Matching matching =
        SettingParams.inOwnWords(() -> Matching.of(present, model.schema(), model.absent()));
    JavaSparkContext spark = JavaSparkContext.fromSparkContext(data.sparkSession().sparkContext());
    Coding coding =
        new Coding(
            spark.broadcast(model.toBytes()),
            new VectorReader(present.attributes().size(), matching));
    return data.withColumn(
        output,
        functions
            .udf(coding, SQLDataTypes.VectorType())
            .apply(VectorColumns.column(input))
            .as(output, schema.apply(output).metadata()));
  }

  @Override
  public StructType transformSchema(StructType schema) {
    return VectorColumns.withCodes(
        schema,
        getOrDefault(options.inputCol),
        getOrDefault(options.outputCol),
        shown().codeNames());
  }

  @Override
  public MLWriter write() {
    return Persistence.writer(this, shown().toBytes());
  }

  @Override
  public Param<?>[] params() {
    return options.all();
  }

  @Override
  public CNSCModel copy(ParamMap extra) {
    return copyValues(new CNSCModel(uid, fitted()), extra).setParent(parent());
  }

  @Override
  public String uid() {
    return uid;
  }

  /** The parameters units, names and absent may be set anew; the others only tell of the fit. */
  private cnsc.Model shown() {
    Map<String, String> texts = options.texts(this);
    texts.keySet().removeIf(name -> !isSet(options.param(name)));
    return SettingParams.inOwnWords(() -> fitted().with(texts));
  }

  private cnsc.Model fitted() {
    try {
      fitted = fitted == null ? cnsc.Model.fromBytes(bytes) : fitted;
      return fitted;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
