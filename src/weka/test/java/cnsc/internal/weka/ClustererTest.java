package cnsc.internal.weka;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import cnsc.Assignment;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import weka.clusterers.AbstractClusterer;
import weka.clusterers.CNSCClusterer;
import weka.clusterers.Clusterer;
import weka.clusterers.FilteredClusterer;
import weka.clusterers.MakeDensityBasedClusterer;
import weka.core.Instance;
import weka.core.Instances;
import weka.core.Utils;
import weka.filters.unsupervised.attribute.AddCluster;
import weka.filters.unsupervised.attribute.ClusterMembership;

/** The clusterer alone and inside Weka's wrappers, on three planted groups. */
class ClustererTest {
  private final Instances data = unlabelled();

  private static Instances unlabelled() {
    Instances data = Tables.labelled(90);
    data.setClassIndex(-1);
    data.deleteAttributeAt(data.numAttributes() - 1);
    return data;
  }

  private static CNSCClusterer clusterer(String options) throws Exception {
    CNSCClusterer clusterer = new CNSCClusterer();
    clusterer.setOptions(Utils.splitOptions(options));
    return clusterer;
  }

  private void assertFindsTheGroups(Clusterer clusterer) throws Exception {
    clusterer.buildClusterer(data);
    Set<List<Integer>> pairs = new HashSet<>();
    for (int i = 0; i < data.size(); i++) {
      pairs.add(List.of(i % 3, clusterer.clusterInstance(data.get(i))));
      assertThat(Utils.sum(clusterer.distributionForInstance(data.get(i))))
          .isCloseTo(1, within(1e-9));
    }
    assertThat(pairs).hasSize(3).extracting(pair -> pair.get(1)).doesNotHaveDuplicates();
  }

  @ParameterizedTest
  @EnumSource(Assignment.class)
  void eachRuleFindsTheGroupsAndSurvivesSaving(Assignment rule) throws Exception {
    CNSCClusterer clusterer = clusterer("-N 3 -assign " + rule);
    assertFindsTheGroups(clusterer);
    Clusterer copy = AbstractClusterer.makeCopy(clusterer);
    assertThat(copy.distributionForInstance(data.get(0)))
        .containsExactly(clusterer.distributionForInstance(data.get(0)));
    assertThat(copy.toString()).containsPattern("30 +33.3% +x[0-3] ");
  }

  @Test
  void worksInWekasWrappers() throws Exception {
    FilteredClusterer filtered = new FilteredClusterer();
    filtered.setClusterer(clusterer("-N 3"));
    assertFindsTheGroups(filtered);

    MakeDensityBasedClusterer density = new MakeDensityBasedClusterer(clusterer(""));
    density.setNumClusters(3);
    assertFindsTheGroups(density);

    AddCluster add = new AddCluster();
    add.setClusterer(clusterer("-N 3"));
    assertThat(Tables.fit(add, data).attributeStats(data.numAttributes()).nominalCounts)
        .containsExactly(30, 30, 30);
  }

  @Test
  void nominalAttributesCountAndAnEmptyCodeJoinsTheLargestCluster() throws Exception {
    Instances table = Tables.arff("a {p,q}; b {p,q}; id string", "p,p,u;q,q,v;q,q,w;?,?,x");
    CNSCClusterer clusterer = clusterer("");
    clusterer.buildClusterer(table);
    int largest = clusterer.clusterInstance(table.get(1));
    assertThat(clusterer.clusterInstance(table.get(0))).isNotEqualTo(largest);
    assertThat(clusterer.clusterInstance(table.get(3))).isEqualTo(largest);
    assertThat(clusterer.toString()).contains("a = q in 100% (67%)");
  }

  @Test
  void contradictoryOptionsAreRefused() {
    assertThatThrownBy(() -> clusterer("-N 3 -atoms 5 -assign strongest"))
        .hasMessageContaining("-atoms");
  }

  @Test
  void choosesTheNumberAndPrintsCentres() throws Exception {
    CNSCClusterer clusterer = clusterer("-N -1");
    assertFindsTheGroups(clusterer);
    assertThat(clusterer.toString())
        .containsPattern("\\(90.0\\)( +\\(30.0\\)){3}")
        .containsPattern("\nx0 +" + Utils.doubleToString(data.meanOrMode(0), 4) + " ");
    assertFindsTheGroups(new MakeDensityBasedClusterer(clusterer("-N -1")));
  }

  @Test
  void clusterMembershipGivesTheMemberships() throws Exception {
    ClusterMembership filter = new ClusterMembership();
    filter.setDensityBasedClusterer(clusterer("-N 3"));
    CNSCClusterer alone = clusterer("-N 3");
    alone.buildClusterer(data);
    assertThat(Tables.fit(filter, data).get(0).toDoubleArray())
        .containsExactly(alone.distributionForInstance(data.get(0)), within(1e-9));
    // With a class, each class has its own clusterer, and a row is densest in its own class's.
    for (Instance row : Tables.fit(filter, Tables.labelled(90))) {
      assertThat(Utils.maxIndex(Arrays.copyOf(row.toDoubleArray(), 9)) / 3)
          .isEqualTo((int) row.classValue());
    }
  }
}
