package cnsc;

import cnsc.internal.fit.Given;
import cnsc.internal.fit.Sample;
import cnsc.internal.fit.Sampler;
import cnsc.internal.options.Settings;
import cnsc.internal.prepare.ArrayTable;
import cnsc.internal.prepare.SparseTable;
import cnsc.spi.Matching;
import cnsc.spi.Refusal;
import cnsc.spi.Source;
import cnsc.spi.Table;
import cnsc.spi.TableView;
import cnsc.spi.guess.CodedAttributes;
import cnsc.spi.guess.IdRule;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The data to learn from or to encode. NaN stands for a missing value. Arrays are not copied and
 * must not change while they are in use; they are never written to.
 */
public final class Rows {
  private final @Nullable Table table;
  private final @Nullable Source source;

  /** The attributes of rows with labels, whose table holds each label as its index. */
  private final @Nullable Schema labelled;

  /**
   * Whether the roles of {@link #labelled} are guessed, so that a job's options may change them.
   */
  private final boolean guessesRoles;

  /** What the input was taken for, as lines for a model's summary. */
  private final List<String> guesses;

  private Rows(@Nullable Table table, @Nullable Source source, @Nullable Schema labelled) {
    this(table, source, labelled, false, List.of());
  }

  private Rows(
      @Nullable Table table,
      @Nullable Source source,
      @Nullable Schema labelled,
      boolean guessesRoles,
      List<String> guesses) {
    this.table = table;
    this.source = source;
    this.labelled = labelled;
    this.guessesRoles = guessesRoles;
    this.guesses = guesses;
  }

  /** Dense rows of equal length. */
  public static Rows of(double[][] matrix) {
    return fromHost(new ArrayTable(matrix));
  }

  /**
   * Rows of numbers and labels, such as {@code {61, "female", 0.3}}, with null for a missing value.
   * An attribute that holds anything but numbers is nominal, and its labels are its values' texts.
   * A fit leaves out attributes that hold ids, as in every host.
   */
  public static Rows labelled(List<String> names, @Nullable Object[][] rows) {
    Schema schema = LabelledCells.infer(names, rows);
    Table cells = LabelledCells.of(schema, rows);
    CodedAttributes coded =
        CodedAttributes.of(schema, cells, IdRule.BY_NAME_OR_VALUES, attribute -> false);
    return new Rows(cells, null, coded.schema(), true, List.of());
  }

  /**
   * Rows of numbers and labels, whose attributes have the kinds, labels and roles of a schema. A
   * label that it does not list is a missing value.
   */
  public static Rows labelled(Schema schema, @Nullable Object[][] rows) {
    return new Rows(LabelledCells.of(schema, rows), null, schema);
  }

  /**
   * For CNSC's own hosts, and no part of the API.
   *
   * @hidden
   */
  @SuppressWarnings("InvalidBlockTag") // Error Prone does not know the standard tag.
  public static Rows fromHost(Table table) {
    return new Rows(table, null, null);
  }

  /**
   * For CNSC's own hosts, and no part of the API.
   *
   * @hidden
   */
  @SuppressWarnings("InvalidBlockTag") // Error Prone does not know the standard tag.
  public static Rows fromHost(Source source) {
    return new Rows(null, source, null);
  }

  /**
   * These rows with what a host took its input for. It is no part of the API.
   *
   * @hidden
   */
  @SuppressWarnings("InvalidBlockTag") // Error Prone does not know the standard tag.
  public Rows withGuesses(List<String> lines) {
    return new Rows(table, source, labelled, guessesRoles, List.copyOf(lines));
  }

  /**
   * For CNSC's own hosts, and no part of the API. It gives the schema in which a fit under some
   * options wants a table's rows, as a dictionary may change it. Appended attributes are zeros.
   *
   * @hidden
   */
  @SuppressWarnings("InvalidBlockTag") // Error Prone does not know the standard tag.
  public static Schema coded(Schema offered, Options options) {
    return options.given().coded(offered, options.settings());
  }

  /**
   * Sparse rows: row i has {@code values[i]} in {@code columns[i]}, which ascend from 0. A zero
   * that it lists is a value, even where zeros are missing.
   */
  public static Rows sparse(int width, int[][] columns, double[][] values) {
    return fromHost(new SparseTable(width, columns, values));
  }

  /** Gives each row a weight. A weight of 2 counts as two copies of the row. */
  public static Rows weighted(Rows rows, double[] weights) {
    if (weights.length != rows.table().size()) {
      throw Refusal.format(
          "There are %s weights for %s rows: give one for each row.",
          weights.length, rows.table().size());
    }
    Table weighted = TableView.weighted(rows.cells(), weights);
    return new Rows(weighted, null, rows.labelled, rows.guessesRoles, rows.guesses);
  }

  /**
   * Gives each attribute a distinct name. A model keeps the names that it was fitted with, and
   * finds its attributes by them in other named rows.
   */
  public static Rows named(Rows rows, List<String> names) {
    List<String> kept = List.copyOf(names);
    if (Set.copyOf(kept).size() != kept.size()
        || (rows.table().size() > 0 && kept.size() != rows.table().width())) {
      throw Refusal.format(
          "There are %s distinct names among %s, for %s attributes: give each its own.",
          Set.copyOf(kept).size(), kept.size(), rows.table().width());
    }
    return fromHost(
        new TableView(rows.table()) {
          @Override
          public int width() {
            return kept.size();
          }

          @Override
          public List<String> names() {
            return kept;
          }
        });
  }

  /**
   * Rows that need not fit in memory. A fit holds a sample of {@link Options.Builder#sampleRows}
   * rows, and reads all of them five to fifteen times.
   *
   * @param batches rows in memory, all with the attributes of the first. Each iterator must give
   *     the same rows in the same order; a batch may be dropped once the next is asked for
   */
  public static Rows inPasses(Iterable<Rows> batches) {
    return fromHost(Batches.of(batches));
  }

  /** The rows as a fit sees them, with indicators in place of labels. */
  Table table() {
    return labelled == null ? cells() : Matching.of(labelled).table(cells());
  }

  /** These rows with their ids guessed anew, under a job's rule. Roles that were declared stay. */
  Rows withoutIds(IdRule rule) {
    if (labelled == null || !guessesRoles) {
      return this;
    }
    Schema offered =
        Schema.of(labelled.attributes().stream().map(own -> own.as(Schema.Role.CODED)).toList());
    CodedAttributes coded =
        CodedAttributes.of(offered, cells(), rule, attribute -> false).requireAny();
    return new Rows(table, null, coded.schema(), false, coded.guesses());
  }

  List<String> guesses() {
    return guesses;
  }

  /** Where the rows come from, or null if they are in memory. */
  @Nullable Source source() {
    return source;
  }

  @Nullable Schema declared() {
    return labelled;
  }

  Table cells() {
    if (table == null) {
      throw new IllegalArgumentException(
          "These rows come in passes, and this needs rows in memory: do it to each batch.");
    }
    return table;
  }

  /** With a model's attributes, in its order. Rows in passes must have them so already. */
  Rows matched(Model model) {
    if (source == null) {
      return fromHost(model.matched(this));
    }
    if (model.hasNames()
        && !source.names().isEmpty()
        && !source.names().equals(model.attributeNames())) {
      throw new IllegalArgumentException(
          "Rows in passes must have the model's attributes, in its order.");
    }
    return this;
  }

  Sample sample(Settings settings, Given given) {
    if (source == null) {
      return Sample.whole(given.coded(table(), settings));
    }
    Source coded = given.coded(source, settings);
    return Sampler.draw(
        coded, given.settings(settings, coded.names(), coded.width(), Long.MAX_VALUE));
  }
}
