package cnsc.elki;

import static java.util.Objects.requireNonNull;

import cnsc.internal.cluster.ClusterOptions;
import cnsc.internal.cluster.Clustering;
import cnsc.internal.fit.Fit;
import cnsc.internal.math.Vectors;
import cnsc.internal.model.FittedModel;
import cnsc.internal.options.Setting;
import cnsc.internal.options.Settings;
import elki.clustering.ClusteringAlgorithm;
import elki.clustering.em.EM;
import elki.data.Cluster;
import elki.data.NumberVector;
import elki.data.model.SimplePrototypeModel;
import elki.data.type.TypeInformation;
import elki.data.type.TypeUtil;
import elki.database.datastore.DataStoreFactory;
import elki.database.datastore.DataStoreUtil;
import elki.database.datastore.WritableDataStore;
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
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Clusters vectors by their codes. A cluster's prototype is what its mean code stands for. */
@Title("CNSC clustering")
@Description(
    "Learns a few nonnegative parts (atoms), and clusters the vectors by how they mix them.")
@Reference(authors = Job.AUTHORS, title = Job.PAPER, booktitle = Job.VENUE)
public final class CNSCClustering
    implements ClusteringAlgorithm<elki.data.Clustering<SimplePrototypeModel<double[]>>> {
  private static final Setting<Integer> K =
      Setting.whole(
          "k", "k", ClusterOptions.CLUSTERS.byDefault(), 1, "", ClusterOptions.CLUSTERS.help());

  private final Job job;

  private CNSCClustering(Job job) {
    this.job = job;
  }

  @Override
  public TypeInformation[] getInputTypeRestriction() {
    return TypeUtil.array(TypeUtil.NUMBER_VECTOR_VARIABLE_LENGTH);
  }

  /** Empty clusters are left out. The soft memberships are a child of the result. */
  public elki.data.Clustering<SimplePrototypeModel<double[]>> run(
      Relation<? extends NumberVector> relation) {
    List<NumberVector> vectors = new ArrayList<>();
    relation.getDBIDs().forEach(id -> vectors.add(relation.get(id)));
    Fit fit =
        job.run(
            List.of(new VectorColumn(relation.getDataTypeInformation(), vectors)),
            this::fitSettings,
            this::withClusters);
    Clustering rule = Clustering.in(fit.model()).orElseThrow();
    List<ModifiableDBIDs> members =
        Stream.<ModifiableDBIDs>generate(DBIDUtil::newArray).limit(rule.size()).toList();
    WritableDataStore<double[]> soft =
        DataStoreUtil.makeStorage(
            relation.getDBIDs(), DataStoreFactory.HINT_STATIC, double[].class);
    Iterator<double[]> codes = Arrays.asList(fit.codes()).iterator();
    relation
        .getDBIDs()
        .forEach(
            id -> {
              double[] memberships = rule.memberships(codes.next());
              soft.put(id, memberships);
              members.get(Vectors.largest(memberships)).add(id);
            });
    elki.data.Clustering<SimplePrototypeModel<double[]>> result = new elki.data.Clustering<>();
    for (int c = 0; c < rule.size(); c++) {
      if (!members.get(c).isEmpty()) {
        // ELKI's evaluators would take a MeanModel's vector for the centroid.
        result.addToplevelCluster(
            new Cluster<>(
                members.get(c),
                new SimplePrototypeModel<>(
                    fit.model().dictionary().decode(rule.meanCodes()[c], 1))));
      }
    }
    Metadata.of(result).setLongName("CNSC clustering");
    Metadata.hierarchyOf(result)
        .addChild(
            new MaterializedRelation<>(
                "CNSC memberships", EM.SOFT_TYPE, relation.getDBIDs(), soft));
    return result;
  }

  private Settings fitSettings() {
    Settings given = job.settings();
    return given
        .with(Setting.SPARSITY, given.get(ClusterOptions.SPARSITY))
        .with(
            Setting.ATOMS,
            ClusterOptions.atoms(
                given.get(ClusterOptions.ATOMS), given.get(K), given.get(ClusterOptions.ASSIGN)));
  }

  /** A loaded model keeps its clusters, if it has any. */
  private FittedModel withClusters(Fit fit) {
    if (Clustering.in(fit.model()).isPresent()) {
      return fit.model();
    }
    Settings given = job.settings();
    ClusterOptions.atoms(
        fit.model().dictionary().size(), given.get(K), given.get(ClusterOptions.ASSIGN));
    return Clustering.of(
            fit.codes(),
            Vectors.ones(fit.codes().length),
            given.get(K),
            given.get(ClusterOptions.ASSIGN),
            given.get(Setting.SEED))
        .addTo(fit.model());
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
              Stream.concat(Stream.of(K), ClusterOptions.ALL.stream()).toList());
    }

    @Override
    public CNSCClustering make() {
      return new CNSCClustering(requireNonNull(job));
    }
  }
}
