package cnsc.internal.cli.cache;

import cnsc.Absent;
import cnsc.Classifier;
import cnsc.Guess;
import cnsc.Model;
import cnsc.Nominal;
import cnsc.Options;
import cnsc.Patches;
import cnsc.Rows;
import cnsc.Schema;
import cnsc.spi.Choices;
import cnsc.spi.Setting;
import cnsc.spi.guess.IdRule;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The columns that a command needs.
 *
 * @param schemas that of a model, or one for each way to name its codes; none for a fit
 * @param zeros what a cell is that a sparse file does not list, or null if the data is to tell
 * @param nominal what a fit does with nominal columns, or null if the user has not said
 * @param image the shape that pictures must have, if it is known
 * @param ids which columns are taken for ids
 * @param totals whether a line of totals is looked for in a table that is turned
 * @param predicts whether a classifier is to be learned, to which a date is a number
 * @param coded gives the schema that a fit makes of the file's, as {@link Rows#coded} does
 */
public record Wanted(
    List<Schema> schemas,
    Absent absent,
    Choices.@Nullable Zeros zeros,
    @Nullable Nominal nominal,
    @Nullable Patches image,
    IdRule ids,
    Guess totals,
    boolean predicts,
    UnaryOperator<Schema> coded) {
  /** With every guess left on. */
  public Wanted(
      List<Schema> schemas,
      Absent absent,
      Choices.@Nullable Zeros zeros,
      @Nullable Nominal nominal,
      @Nullable Patches image) {
    this(
        schemas,
        absent,
        zeros,
        nominal,
        image,
        IdRule.BY_NAME_OR_VALUES,
        Guess.AUTO,
        false,
        own -> own);
  }

  /** These columns, as far as a fit under some options codes them. */
  public Wanted under(Options options) {
    return new Wanted(
        schemas,
        absent,
        zeros,
        nominal,
        image,
        ids,
        totals,
        predicts,
        own -> Rows.coded(own, options));
  }

  /** All columns of measurements. */
  public static Wanted all(Choices.@Nullable Zeros zeros, @Nullable Nominal nominal) {
    return new Wanted(List.of(), Absent.ERROR, zeros, nominal, null);
  }

  /** The attributes that a model codes. */
  public static Wanted by(Model model) {
    return new Wanted(
        List.of(model.schema()),
        model.absent(),
        Setting.ZEROS.valueIn(model.options()),
        null,
        model.patches().orElse(null));
  }

  /** The attributes from which a classifier predicts. */
  public static Wanted by(Classifier classifier, Absent absent) {
    Patches image = classifier.patches().orElse(null);
    return new Wanted(List.of(classifier.schema()), absent, Choices.Zeros.OBSERVED, null, image);
  }

  /** With the options ids and totals, for a command that predicts a class or for any other. */
  public Wanted guessing(Map<String, String> options, boolean predicts) {
    IdRule rule = IdRule.of(Setting.IDS.valueIn(options), predicts);
    return new Wanted(
        schemas,
        absent,
        zeros,
        nominal,
        image,
        rule,
        Setting.TOTALS.valueIn(options),
        predicts,
        coded);
  }

  /** The number of columns, or 0 for a fit. */
  public int width() {
    return schemas.isEmpty() ? 0 : schemas.get(0).width();
  }

  /** The attributes that a model codes by their labels, even where those look like numbers. */
  public List<String> nominalNames() {
    return schemaFor(List.of()).attributes().stream()
        .filter(attribute -> attribute.isCoded() && attribute.isNominal())
        .map(Schema.Attribute::name)
        .toList();
  }

  /** The first schema that has the most of a file's names, or an empty one for a fit. */
  public Schema schemaFor(List<String> present) {
    Set<String> found = new HashSet<>(present);
    return schemas.stream()
        .max(
            Comparator.comparingLong(s -> s.columnNames().stream().filter(found::contains).count()))
        .orElse(Schema.of(List.of()));
  }
}
