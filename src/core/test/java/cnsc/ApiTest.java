package cnsc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Names, single rows, clusters and messages, as a service meets them. */
class ApiTest {
  private static final double[][] DATA = {{1, 2, 0}, {2, 4, 0}, {0, 0, 5}, {0, 0, 3}, {3, 6, 0}};

  private final Options.Builder options = Options.builder().atoms(2).sparsity(0);
  private final Model model =
      Cnsc.fit(Rows.named(Rows.of(DATA), List.of("a", "b", "c")), options.build());

  @Test
  void aRowGetsOneCodeHoweverItIsGiven() {
    double[] code = model.encode(new double[] {1, 0, 4});
    assertThat(model.encode(new int[] {0, 2}, new double[] {1, 4})).containsExactly(code);
    assertThat(model.encodeByName(Map.of("c", 4, "other", 9, "a", 1.0, "b", 0)))
        .containsExactly(code);
    Rows shuffled =
        Rows.named(
            Rows.of(new double[][] {{4, 9, 0, 1}, {0, 0, 0, 0}}), List.of("c", "other", "b", "a"));
    assertThat(model.encode(shuffled)[0]).containsExactly(code);
    assertThatThrownBy(() -> model.encodeByName(Map.of("a", 1, "b", 2)))
        .hasMessageContaining("lacks 1 ('c')");
  }

  @Test
  void aRowIsRebuiltAndItsResidualIsItsDistanceFromTheAtoms() {
    assertThat(model.rebuild(new double[] {2, Double.NaN, 1}))
        .containsExactly(new double[] {2, 4, 1}, within(1e-3));
    assertThat(model.residual(new double[] {3, 1, 7})).isCloseTo(Math.sqrt(5), within(1e-3));
  }

  @Test
  void theReportIsThereAsValuesAfterAReload() throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    model.save(out);
    Model loaded = Model.load(new ByteArrayInputStream(out.toByteArray()));
    assertThat(loaded.attributeNames()).containsExactly("a", "b", "c");
    assertThat(loaded.shares())
        .containsExactly(new double[] {70.0 / 104, 34.0 / 104}, within(1e-4));
    assertThat(loaded.usage()).containsExactly(0.6, 0.4);
    assertThat(loaded.history()).isEqualTo(model.history()).isNotEmpty();
    assertThat(Cnsc.fit(Rows.of(DATA), Options.builder().set(loaded.options()).build()).atoms())
        .isDeepEqualTo(model.atoms());
  }

  @Test
  void theFitsCodesAreTheEncoders() {
    double[][] data = Matrices.uniform(300, 20, 1);
    Encoding fitted = Cnsc.fitAndEncode(Rows.of(data), options.atoms(7).build(), Progress.NONE);
    assertThat(IntStream.range(0, data.length).mapToObj(fitted::code).toArray(double[][]::new))
        .isDeepEqualTo(fitted.model().encode(Rows.of(data)));
  }

  @ParameterizedTest
  @EnumSource(Assignment.class)
  void rowsInPassesAreClusteredAndTheModelKeepsTheClusters(Assignment rule) throws IOException {
    Rows many = Rows.inPasses(Collections.nCopies(100, Rows.of(DATA)));
    Model saved =
        Model.fromBytes(
            Cnsc.cluster(
                    many,
                    2,
                    rule,
                    options.scale(Options.Scale.NONE).sampleRows(60).build(),
                    Progress.NONE)
                .model()
                .toBytes());
    Clusters clusters = saved.clusters().orElseThrow();
    assertThat(Arrays.stream(DATA).map(saved::encode).map(clusters::assignCode))
        .containsExactly(0, 0, 1, 1, 0);
  }

  @Test
  void aMessageSpellsOptionsAndLeavesTheUsersNamesAlone() throws IOException {
    Rows rows =
        Rows.named(Rows.of(new double[][] {{-900, 1}, {-500, 2}}), List.of("x -scale", "b"));
    Model saved =
        Model.fromBytes(
            Cnsc.fit(rows, options.atoms(1).scale(Options.Scale.NONE).build()).toBytes());
    assertThat(saved.warnings())
        .singleElement()
        .asString()
        .contains("'x -scale'", "set scale to range");
    assertThat(saved.summary(option -> "<" + option + ">"))
        .contains("'x -scale'", "set <scale> to range");
  }
}
