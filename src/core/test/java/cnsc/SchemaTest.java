package cnsc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import cnsc.Schema.Attribute;
import cnsc.Schema.Role;
import cnsc.Schema.Usual;
import cnsc.internal.legacy.DerivedSchema;
import cnsc.internal.task.ClassifierFile;
import cnsc.spi.Spellings;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Rows with labels, the schema that a model keeps of them, and how later rows are matched. */
class SchemaTest {
  private static final List<String> NAMES = List.of("name", "größe", "code", "dose");
  private static final List<String> CODES = List.of("aB", "Ab", "café");
  private static final Options OPTIONS = Options.builder().atoms(3).build();

  private static Object[][] people() {
    return IntStream.range(0, 60)
        .mapToObj(
            i ->
                new Object[] {
                  "person" + i,
                  150 + i % 3 * 20 + i % 2,
                  CODES.get(i % 3),
                  i % 4 == 0 ? null : i % 2
                })
        .toArray(Object[][]::new);
  }

  private static Model model() {
    return Cnsc.fit(Rows.labelled(NAMES, people()), OPTIONS);
  }

  private static double[] code(Model model, List<String> names, Object... row) {
    return model.encode(Rows.labelled(names, new Object[][] {row}))[0];
  }

  @Test
  void labelsBecomeIndicatorsAndIdsStayOutOfTheFile() throws IOException {
    byte[] file = model().toBytes();
    Schema schema = Model.fromBytes(file).schema();

    assertThat(schema).isEqualTo(model().schema());
    assertThat(schema.attributes())
        .extracting(Attribute::role, Attribute::labels)
        .containsExactly(
            tuple(Role.ID, List.of()),
            tuple(Role.CODED, List.of()),
            tuple(Role.CODED, List.of("Ab", "aB", "café")),
            tuple(Role.CODED, List.of()));
    assertThat(schema.columnNames())
        .containsExactly("größe", "code=Ab", "code=aB", "code=café", "dose");
    assertThat(new String(file, StandardCharsets.ISO_8859_1)).doesNotContain("person");
  }

  @Test
  void aClassifierKeepsItsSchemaAndSectionsThatItDoesNotKnow() throws IOException {
    int[] labels = IntStream.range(0, 60).map(i -> i % 3 == 0 ? 0 : 1).toArray();
    Classifier trained =
        Cnsc.classifier(
            Rows.labelled(NAMES, people()),
            labels,
            List.of("p", "q"),
            Options.builder().build(),
            Progress.NONE);
    ClassifierFile.Contents file = ClassifierFile.fromBytes(trained.toBytes(), "The file");
    file.extras().put("later", new byte[] {1, 2});
    byte[] extended = ClassifierFile.toBytes(file.fitted(), file.extras());
    Classifier loaded = Classifier.fromBytes(extended);

    assertThat(loaded.schema()).isEqualTo(model().schema());
    assertThat(loaded.toBytes()).isEqualTo(extended);
    assertThat(loaded.predict(Rows.labelled(NAMES, Arrays.copyOf(people(), 3)), 1))
        .containsExactly(0, 1, 1);
  }

  @Test
  void usualValuesCountWeightsAndLeaveOutGaps() {
    Object[][] rows = {{1, "a"}, {4, "b"}, {null, "a"}, {0, null}};
    Rows weighted =
        Rows.weighted(Rows.labelled(List.of("x", "k"), rows), new double[] {2, 1, 1, 1});
    List<Usual> usual = Cnsc.fit(weighted, Options.builder().atoms(1).build()).schema().usual();

    Usual x = usual.get(0);
    assertThat(new double[] {x.mean(), x.deviation(), x.least(), x.most(), x.gaps()})
        .containsExactly(new double[] {1.5, 1.5, 0, 4, 0.2}, within(1e-12));
    assertThat(usual.get(1).mean()).isCloseTo(0.75, within(1e-12));
  }

  @Test
  void laterRowsAreMatchedByNameAndAnUnknownLabelIsAGap() {
    Model model = model();
    double[] known = model.encode(new double[] {170, 1, 0, 0, 1});
    double[] gap = model.encode(new double[] {170, Double.NaN, Double.NaN, Double.NaN, 1});

    assertThat(code(model, List.of("dose", "code", "größe"), 1, "Ab", 170)).isEqualTo(known);
    assertThat(model.encodeByName(Map.of("dose", 1, "code", "Ab", "größe", 170))).isEqualTo(known);
    assertThat(code(model, NAMES, "x", 170, "new", 1)).isEqualTo(gap).isNotEqualTo(known);
    assertThat(code(model.with(Absent.MISSING), List.of("größe", "dose"), 170, 1)).isEqualTo(gap);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> code(model, List.of("größe", "dose"), 170, 1))
        .withMessageContaining("lacks 1 ('code')");
  }

  @Test
  void anotherCaseOrUnicodeSpellingIsMatchedWhereThatIsUnambiguous() {
    Model model = model();
    List<String> loud = List.of("GRO\u0308SSE", "Code", "DOSE");

    assertThat(code(model, loud, 190, "CAFE\u0301", 1))
        .isEqualTo(code(model, NAMES, "x", 190, "café", 1));
    assertThat(code(model, loud, 190, "AB", 1)).isEqualTo(code(model, NAMES, "x", 190, null, 1));
    assertThat(code(model, loud, 190, "aB", 1)).isNotEqualTo(code(model, loud, 190, "Ab", 1));
    assertThat(Spellings.like(List.of("AB", "ab", "C"), List.of("Ab", "c")))
        .containsExactly("AB", "ab", "c");
    assertThat(Spellings.like(List.of("e\u0301", "E\u0301"), List.of("É", "é")))
        .containsExactly("é", "É");
  }

  @Test
  void anAttributeWithoutValuesIsGapsWhateverItsKind() {
    Model model = model();
    Schema later =
        Schema.of(
            List.of(Attribute.number("größe"), Attribute.date("code"), Attribute.text("dose")));

    assertThat(model.encode(Rows.labelled(later, new Object[][] {{170, null, null}}))[0])
        .isEqualTo(code(model, NAMES, "x", 170, null, null));
    assertThatIllegalArgumentException()
        .isThrownBy(() -> model.encode(Rows.labelled(later, new Object[][] {{170, null, "low"}})))
        .withMessageContainingAll("'dose'", "text here", "numeric");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> code(model, NAMES, "x", 170, 2, 1))
        .withMessageContainingAll("'code'", "make it nominal");
  }

  @Test
  void numbersStandForLabelsThatReadAsThem() {
    List<String> names = List.of("x", "grade");
    Object[][] rows =
        IntStream.range(0, 30)
            .mapToObj(i -> new Object[] {i % 7, List.of("0", "2", "other").get(i % 3)})
            .toArray(Object[][]::new);
    Model model = Cnsc.fit(Rows.labelled(names, rows), OPTIONS);

    assertThat(code(model, names, 3, 2.0)).isEqualTo(code(model, names, 3, "2"));
    assertThat(code(model, names, 3, 0)).isEqualTo(code(model, names, 3, "0"));
  }

  @Test
  void batchesWithOneSchemaGiveTheModelOfAllTheirRows() {
    Schema schema =
        Schema.of(
            List.of(
                Attribute.text("name"),
                Attribute.number("größe"),
                Attribute.nominal("code", CODES),
                Attribute.number("dose")));
    Object[][] rows = people();
    Rows batches =
        Rows.inPasses(
            List.of(
                Rows.labelled(schema, Arrays.copyOfRange(rows, 0, 2)),
                Rows.labelled(schema, Arrays.copyOfRange(rows, 2, rows.length))));

    assertThat(Cnsc.fit(batches, OPTIONS).atoms()).isDeepEqualTo(model().atoms());
  }

  @Test
  void rowsThatDoNotSuitTheirSchemaAreRefused() {
    Schema numbers = Schema.ofNumbers(1, List.of("x"));

    assertThatIllegalArgumentException()
        .isThrownBy(() -> Rows.labelled(numbers, new Object[][] {{1}, {"tall"}}))
        .withMessageContainingAll("Row 2", "'tall'", "'x'");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Rows.labelled(NAMES, new Object[][] {{1, 2}}))
        .withMessageContaining("2 values for 4 attributes");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Attribute.text("note").as(Role.CODED))
        .withMessageContaining("'note'");
  }

  @Test
  void anOlderFilesSchemaIsDerivedFromItsNames() {
    List<String> names = List.of("x>=3", "pay=<=50K", "pay=>50K", "age");
    Schema schema = DerivedSchema.of(names.size(), names);

    assertThat(schema.columnNames()).isEqualTo(names);
    assertThat(schema.attributes())
        .containsExactly(
            Attribute.number("x>=3"),
            Attribute.nominal("pay", List.of("<=50K", ">50K")),
            Attribute.number("age"));
  }
}
