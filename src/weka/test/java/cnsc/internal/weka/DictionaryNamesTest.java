package cnsc.internal.weka;

import static cnsc.internal.weka.Tables.filter;
import static cnsc.internal.weka.Tables.fit;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import weka.core.Attribute;
import weka.core.DenseInstance;
import weka.core.Instances;
import weka.filters.unsupervised.attribute.CNSC;

/** The data's attributes find those of a dictionary. The row is twice P and once Q throughout. */
class DictionaryNamesTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '@',
      textBlock =
          """
          nm,P,Q/400,1,0/410,2,1/420,0,3 @ 400.0,410.0,420.0 @ 2,5,3 @ error
          name,400.0,410.0,420.0/P,1,2,0/Q,0,1,3 @ 400,410,420 @ 2,5,3 @ error
          id,symbol,P,Q/920,CD4,1,0/3105,HLA-A,2,1/931,MS4A1,0,3 @ 920,3105,931 @ 2,5,3 @ error
          symbol,gene_id,P,Q/CD4,920,1,0/HLA-A,3105,2,1/MS4A1,931,0,3 @ CD4,HLA.A,MS4A1 @ 2,5,3 @ error
          entrez,symbol,P,Q/920,CD4,1,0/3105,HLA-A,2,1/931,MS4A1,0,3 @ CD4,HLA_A,MS4A1 @ 2,5,3 @ error
          a,b,P,Q/C>A,ACG,1,0/C>T,CCA,2,1/T>G,TTT,0,3 @ A.C.A.G,CT_C.A,A[A>C]A @ 2,5,3 @ error
          g,P,Q/a,1,0/b,2,1/c,0,3/d,4,4 @ x,c,b,a @ 77,3,5,2 @ auto
          g,P,Q/a,0.5,0/b,0.5,0/c,0,0.25/d,0,0.75 @ a,x,c @ 2,77,1 @ zero
          """)
  void theFilterMatchesThemInEveryBatch(String dictionary, String header, String row, String absent)
      throws Exception {
    Path file = Files.writeString(folder.resolve("known.csv"), dictionary.replace('/', '\n'));
    ArrayList<Attribute> attributes =
        new ArrayList<>(Arrays.stream(header.split(",", -1)).map(Attribute::new).toList());
    Instances data = new Instances("data", attributes, 1);
    data.add(
        new DenseInstance(
            1, Arrays.stream(row.split(",", -1)).mapToDouble(Double::parseDouble).toArray()));
    CNSC filter = filter("-absent " + absent + " -dictionary", file);
    Instances first = fit(filter, data);
    Instances later = CNSC.useFilter(data, filter);

    assertThat(Tables.names(first)).startsWith("P", "Q");
    assertThat(Arrays.copyOf(first.get(0).toDoubleArray(), 2))
        .containsExactly(new double[] {2, 1}, within(1e-3));
    assertThat(Tables.values(later)).isDeepEqualTo(Tables.values(first));
  }
}
