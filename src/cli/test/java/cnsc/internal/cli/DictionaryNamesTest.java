package cnsc.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The data's attributes find those of a dictionary. The row is twice P and once Q throughout. */
class DictionaryNamesTest {
  private static final String KINDS = "Type,P,Q/A[C>A]G,1,0/C[C>T]A,2,1/T[T>G]T,0,3";

  @TempDir Path folder;
  private Shell shell;

  @BeforeEach
  void makeShell() {
    shell = new Shell(folder);
  }

  private Shell.Result fit(String dictionary, String data, String options) throws IOException {
    shell.write("known.csv", dictionary);
    shell.write("data.csv", data);
    return shell.attempt("fit data.csv --header --dictionary known.csv --output o.csv" + options);
  }

  private void assertAmounts(Shell.Result result, double... amounts) throws IOException {
    assertThat(result.status()).as(result.errors()).isZero();
    String output = Files.readString(folder.resolve("o.csv"));
    assertThat(output).startsWith("P,Q,row");
    assertThat(Shell.numbers(output, 2)[0]).containsExactly(amounts, within(1e-3));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '@',
      textBlock =
          """
          nm,P,Q/400,1,0/410,2,1/420,0,3 @ 400,410,420
          nm,P,Q/400.5,1,0/410,2,1/420,0,3 @ 400.50,410.0,4.2e2
          id,P,Q/400,1,0/410,2,1/420,0,3 @ X400,X410,X420
          name,400.0,410.0,420.0/P,1,2,0/Q,0,1,3 @ 400,410,420
          band,nm,P,Q/blue,400,1,0/green,410,2,1/red,420,0,3 @ 400,410,420
          band,nm,P,Q/1,400,1,0/2,410,2,1/3,420,0,3 @ 400,410,420
          probe,symbol,P,Q/p1,CD4,1,0/p2,HLA-A,2,1/p3,MS4A1,0,3 @ CD4,HLA.A,MS4A1
          entrez,symbol,P,Q/920,CD4,1,0/3105,HLA-A,2,1/931,MS4A1,0,3 @ CD4,HLA_A,MS4A1
          entrez,symbol,P,Q/920,CD4,1,0/3105,HLA-A,2,1/931,MS4A1,0,3 @ 920,3105,931
          n,type,context,P,Q/a,C>A,ACG,1,0/b,C>T,CCA,2,1/c,T>G,TTT,0,3 @ A[C>A]G,C[C>T]A,T[T>G]T
          """)
  void theNamesMayStandInAnyLeadingColumnAndBeNumbers(String dictionary, String header)
      throws IOException {
    assertAmounts(fit(dictionary, "row," + header + "/s,2,5,3", ""), 2, 1);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '@',
      textBlock =
          """
          CA_A.G,CT_C.A,TG_T.T
          A.C.A.G,C.C.T.A,T.T.G.T
          A_C_A_G,C_C_T_A,T_T_G_T
          ACG>AAG,CCA>CTA,TTT>TGT
          C[G>T]T,T[G>A]G,A[A>C]A
          A[C>A]G,T.G.A.G,A>C_AAA
          """)
  void mutationsMatchInAnySpellingAndOnEitherStrand(String header) throws IOException {
    assertAmounts(fit(KINDS, "row," + header + "/s,2,5,3", ""), 2, 1);
  }

  @Test
  void aMutationOnBothStrandsIsRefused() throws IOException {
    assertThat(fit(KINDS, "row,A[C>A]G,C[C>T]A,T[T>G]T,A[A>C]A/s,2,5,2,1", "").errors())
        .contains("a second spelling for 1 ('A[A>C]A')");
  }

  @Test
  void theFitIsOnTheSharedAttributes() throws IOException {
    Shell.Result result = fit("g,P,Q/a,1,0/b,2,1/c,0,3/d,4,4", "row,x,c,b,a/s,77,3,5,2", "");

    assertAmounts(result, 2, 1);
    assertThat(result.errors()).contains("1 ('x') only in the data", "1 ('d') only in the dict");
  }

  @Test
  void tooFewSharedAttributesAreRefused() throws IOException {
    assertThat(fit("g,P,Q/a,1,0/b,2,1/c,0,3", "row,x,y,a/s,3,5,2", "").errors())
        .contains("lack 2 ('x' and others) of the data's attributes");
  }

  @Test
  void unlistedCountsAreZerosOrUnmeasuredAsTheUserSays() throws IOException {
    String catalogue = "kind,P,Q/a,0.5,0/b,0.5,0/c,0,0.25/d,0,0.75";
    String data = "row,a,c/s,20,10";

    assertThat(fit(catalogue, data, "").errors()).contains("--absent to zero if they are 0");
    assertAmounts(fit(catalogue, data, " --absent zero"), 20, 10);
    assertAmounts(fit(catalogue, data, " --absent missing"), 40, 40);
  }
}
