package cnsc.elki;

import static java.util.Objects.requireNonNull;

import cnsc.Assignment;
import cnsc.Clusters;
import cnsc.Cnsc;
import cnsc.Encoding;
import cnsc.Options;
import cnsc.Rows;
import cnsc.elki.VectorTable.Dimension;
import cnsc.spi.ClusterSettings;
import cnsc.spi.Setting;
import elki.clustering.ClusteringAlgorithm;
import elki.clustering.em.EM;
import elki.data.Cluster;
import elki.data.Clustering;
import elki.data.NumberVector;
import elki.data.type.TypeInformation;
import elki.data.type.TypeUtil;
import elki.database.Database;
import elki.database.datastore.DataStoreFactory;
import elki.database.datastore.DataStoreUtil;
import elki.database.datastore.WritableDataStore;
import elki.database.ids.DBIDIter;
import elki.database.ids.DBIDUtil;
import elki.database.ids.ModifiableDBIDs;
import elki.database.relation.MaterializedRelation;
import elki.database.relation.Relation;
import elki.result.Metadata;
import elki.utilities.documentation.Description;
import elki.utilities.documentation.Reference;
import elki.utilities.documentation.Title;
import elki.utilities.optionhandling.Parameterizer;
import elki.utilities.optionhandling.parameterization.Parameterization;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Clusters vectors by their codes. A cluster is named by its number in the model. */
@Title("CNSC clustering")
@Description(
    "Learns a few nonnegative parts (atoms), and clusters the vectors by how they mix them.")
@Reference(authors = Job.AUTHORS, title = Job.PAPER, booktitle = Job.VENUE)
public final class CNSCClustering implements ClusteringAlgorithm<Clustering<CNSCClusterModel>> {
  private static final Setting<Integer> K = ClusterSettings.clusters("k", "k");

  private record Clustered(Clusters clusters, Measurements rows, Encoding encoding) {}

  /** Lists its clusters by number. ELKI sorts them by name, which puts 10 before 2. */
  private static final class Numbered extends Clustering<CNSCClusterModel> {
    @Override
    public List<Cluster<CNSCClusterModel>> getAllClusters() {
      List<Cluster<CNSCClusterModel>> all = super.getAllClusters();
      all.sort(Comparator.comparingInt(cluster -> cluster.getModel().number()));
      return all;
    }
  }

  private final Job job;

  private CNSCClustering(Job job) {
    this.job = job;
  }

  @Override
  public TypeInformation[] getInputTypeRestriction() {
    return TypeUtil.array(TypeUtil.NUMBER_VECTOR_VARIABLE_LENGTH);
  }

  /** ARFF gives a relation for each run of numeric attributes, and all are clustered together. */
  @Override
  public Clustering<CNSCClusterModel> autorun(Database database) {
    Relation<NumberVector> first = database.getRelation(TypeUtil.NUMBER_VECTOR_VARIABLE_LENGTH);
    List<Data.Column> columns =
        database.getRelations().stream()
            .filter(other -> !TypeUtil.DBID.isAssignableFromType(other.getDataTypeInformation()))
            .map(CNSCClustering::column)
            .toList();
    return run(first, Data.of(job.input(), columns));
  }

  /**
   * Clusters the vectors, leaving out empty clusters. The soft memberships and the {@link
   * CNSCAtoms} are children of the result.
   */
  public Clustering<CNSCClusterModel> run(Relation<? extends NumberVector> relation) {
    // The relation's database may have had labels among the numbers.
    Data data = Data.of(job.input(), List.of(column(relation)));
    return run(relation, new Data(job.input(), data.columns(), List.of(), true));
  }

  private Clustering<CNSCClusterModel> run(Relation<?> relation, Data data) {
    Clustered found = job.run(() -> cluster(data), clustered -> clustered.clusters().model());
    Clusters rule = found.clusters();
    List<ModifiableDBIDs> members =
        Stream.<ModifiableDBIDs>generate(DBIDUtil::newArray).limit(rule.size()).toList();
    List<List<Integer>> rows =
        Stream.<List<Integer>>generate(ArrayList::new).limit(rule.size()).toList();
    WritableDataStore<double[]> soft =
        DataStoreUtil.makeStorage(
            relation.getDBIDs(), DataStoreFactory.HINT_STATIC, double[].class);
    int row = 0;
    for (DBIDIter id = relation.iterDBIDs(); id.valid(); id.advance()) {
      double[] code = found.encoding().code(row);
      soft.put(id, rule.membershipsOfCode(code));
      int cluster = rule.assignCode(code);
      members.get(cluster).add(id);
      rows.get(cluster).add(row++);
    }
    Clustering<CNSCClusterModel> result = new Numbered();
    for (int c = 0; c < rule.size(); c++) {
      if (!members.get(c).isEmpty()) {
        CNSCClusterModel model =
            new CNSCClusterModel(c, rule.describe(c), centres(found, c, rows.get(c)));
        result.addToplevelCluster(new Cluster<>("Cluster " + c, members.get(c), model));
      }
    }
    Metadata.of(result).setLongName("CNSC clustering");
    Metadata.hierarchyOf(result)
        .addChild(
            new MaterializedRelation<>(
                "CNSC memberships", EM.SOFT_TYPE, relation.getDBIDs(), soft));
    Metadata.hierarchyOf(result).addChild(new CNSCAtoms(job.prefix(), rule.model()));
    return result;
  }

  /**
   * A cluster's centre in each relation. Where the model has no value, as for an id, it is the mean
   * of the members.
   */
  private static List<double[]> centres(Clustered found, int cluster, List<Integer> members) {
    Clusters clusters = found.clusters();
    double[] centre =
        clusters.hasCentres()
            ? clusters.centre(cluster)
            : DoubleStream.generate(() -> Double.NaN)
                .limit(clusters.model().attributes())
                .toArray();
    ToDoubleFunction<Dimension> value =
        dimension ->
            found.rows().valueIn(centre, dimension).orElseGet(() -> dimension.mean(members));
    return found.rows().cells().dimensions().stream()
        .map(
            all ->
                all.stream().limit(all.get(0).column().dimensions()).mapToDouble(value).toArray())
        .toList();
  }

  private static Data.Column column(Relation<?> relation) {
    List<Object> values = new ArrayList<>();
    relation.getDBIDs().forEach(id -> values.add(relation.get(id)));
    return new Data.Column(relation.getDataTypeInformation(), values);
  }

  /** A loaded model keeps its clusters, if it has any. */
  private Clustered cluster(Data data) throws IOException {
    Assignment rule = job.value(ClusterSettings.ASSIGN);
    if (job.loadsModel()) {
      Job.Coded coded = job.load(data);
      Encoding encoding = coded.encoding();
      Optional<Clusters> saved = encoding.model().clusters();
      if (saved.isPresent()) {
        job.requireSaved(ClusterSettings.ASSIGN, "its own clusters");
        if (job.value(K) != ClusterSettings.CHOOSE) {
          job.requireSaved(K, String.valueOf(saved.get().size()));
        }
      }
      return new Clustered(
          saved.orElseGet(() -> encoding.cluster(job.value(K), rule, job.value(Setting.SEED))),
          coded.rows(),
          encoding);
    }
    Measurements measurements = job.rows(data);
    Rows rows = measurements.rows();
    Options options = job.fitOptions();
    Clusters clusters =
        job.fit(
            progress -> Cnsc.cluster(rows, job.value(K), rule, options, progress), Clusters::model);
    return new Clustered(
        clusters, measurements, clusters.model().encoding(rows, job.value(Setting.THREADS)));
  }

  /** Takes the options {@code -cnscclustering.k}, {@code -cnscclustering.assign} and so on. */
  public static final class Par implements Parameterizer {
    private @Nullable Job job;

    public Par() {}

    @Override
    public void configure(Parameterization config) {
      job =
          Job.grab(
              config,
              "cnscclustering",
              Stream.concat(Stream.of(K), ClusterSettings.ALL.stream()).toList());
    }

    @Override
    public CNSCClustering make() {
      return new CNSCClustering(requireNonNull(job));
    }
  }
}
