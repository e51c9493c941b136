package cnsc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A value that was given is used or refused, even if it is the usual one. */
class GivenValuesTest {
  private static final Rows ROWS =
      Rows.of(Matrices.mixes(Matrices.uniform(3, 36, 1), 120, 0.02, 2));

  /** Reads options such as {@code patch=3 pure=true}. */
  private static Options options(String pairs) {
    Map<String, String> texts = new HashMap<>();
    for (String pair : pairs.split(" ")) {
      texts.put(pair.split("=")[0], pair.split("=")[1]);
    }
    return Options.builder().set(texts).build();
  }

  @ParameterizedTest
  @CsvSource({
    "patch=3, sparsity, 0.3",
    "patch=3 sparsity=auto, sparsity, 0.3",
    "patch=3 sparsity=0.01, sparsity, 0.01",
    "patch=3, iterations, 30",
    "patch=3 iterations=200, iterations, 200",
    "pure=true, sparsity, 0.0",
    "pure=true sparsity=0.01, sparsity, 0.01",
    "consensus=true, restarts, 10"
  })
  void theFitUsesIt(String given, String option, String used) {
    assertThat(Cnsc.fit(ROWS, options("atoms=3 " + given)).options()).containsEntry(option, used);
  }

  @ParameterizedTest
  @CsvSource({
    "consensus=true restarts=1, restarts 1",
    "patch=3 signed=none, signed none",
    "signed=atoms negative=split, negative split",
    "patch=3 negative=error, negative error",
    "loss=kl sparsity=0.01, sparsity 0.01"
  })
  void oneThatCannotBeUsedIsRefused(String given, String named) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> options(given))
        .withMessageContaining(named);
  }

  @Test
  void negativeValuesAreAnErrorBesideSignsIfTheUserSaysSo() {
    Rows signed = Rows.of(new double[][] {{1, -2}, {3, 1}});
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Cnsc.fit(signed, options("signed=both negative=error")))
        .withMessageContaining("is negative");
    Model model = Cnsc.fit(signed, options("signed=both"));
    assertThat(Cnsc.fit(signed, Options.builder().set(model.options()).build()).atoms())
        .isDeepEqualTo(model.atoms());
  }

  @Test
  void aDictionaryRefusesAnotherNumberOfAtomsAndSplitting() {
    Atoms known = Atoms.of(List.of("x", "y"), Rows.of(new double[][] {{1, 0, 1}, {0, 1, 1}}));
    Options.builder().dictionary(known).atoms(3).extraAtoms(1).build();
    assertThatIllegalArgumentException()
        .isThrownBy(Options.builder().dictionary(known).atoms(7)::build)
        .withMessageContaining("atoms 7");
    assertThatIllegalArgumentException()
        .isThrownBy(Options.builder().dictionary(known).negative(Options.Negative.SPLIT)::build)
        .withMessageContaining("negative split");
  }

  @Test
  void aSweepUsesTheGivenSparsity() {
    assertThat(Cnsc.sweep(ROWS, options("sparsity=auto"), 3).errors())
        .isEqualTo(Cnsc.sweep(ROWS, options("sparsity=0"), 3).errors())
        .isNotEqualTo(Cnsc.sweep(ROWS, options("sparsity=0.01"), 3).errors());
  }

  @ParameterizedTest
  @CsvSource({"auto, 0.02", "0.05, 0.05", "0.01, 0.01"})
  void clusteringUsesTheGivenSparsity(String given, String used) {
    Clusters clusters =
        Cnsc.cluster(ROWS, 3, Assignment.AUTO, options("sparsity=" + given), Progress.NONE);

    assertThat(clusters.model().options()).containsEntry("sparsity", used);
  }

  @Test
  void aSavedModelTakesTheGivenNamesAndRuleForAbsentAttributes() {
    Model saved = Cnsc.fit(ROWS, options("atoms=2 names=top absent=zero"));
    Model left = saved.with(Map.of("names", "auto", "absent", "auto"));
    Model given = saved.with(Map.of("names", "numbers", "absent", "error"));

    assertThat(left.codeNames()).isEqualTo(saved.codeNames()).doesNotContain("atom1");
    assertThat(left.absent()).isEqualTo(Absent.ZERO);
    assertThat(given.codeNames()).isEqualTo(List.of("atom1", "atom2"));
    assertThat(given.absent()).isEqualTo(Absent.ERROR);
  }
}
