package cnsc.internal.weka;

import cnsc.Absent;
import cnsc.Classifier;
import cnsc.Cnsc;
import cnsc.Options;
import cnsc.Rows;
import cnsc.Schema;
import cnsc.Schema.Role;
import cnsc.spi.guess.CodedAttributes;
import cnsc.spi.guess.IdRule;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import weka.core.Attribute;
import weka.core.Instance;
import weka.core.Instances;

/**
 * What a scheme learns from: a data set without its ids.
 *
 * @param guesses what was left out, in words
 */
public record Training(Selection selection, List<Instance> instances, List<String> guesses) {
  /**
   * Prepares training on all numeric and nominal attributes but the class. Where there is a class
   * to predict, a date is a number too, and a note names the text that is left out.
   */
  public static Training of(Instances data, IdRule rule) {
    if (data.classIndex() < 0) {
      return of(data, Selection.codable(data), rule, attribute -> false);
    }
    List<Schema.Attribute> attributes =
        Selection.schema(data, attribute -> true).attributes().stream()
            .map(
                own ->
                    own.kind() == Schema.Kind.DATE && own.role() == Role.PASSED
                        ? own.as(Role.CODED)
                        : own)
            .toList();
    Training training =
        of(data, Selection.requireCoded(Schema.of(attributes), data), rule, attribute -> false);
    return new Training(
        training.selection,
        data,
        Stream.concat(training.guesses.stream(), CodedAttributes.textNote(attributes).stream())
            .toList());
  }

  /**
   * Prepares training on the attributes that a schema of the data codes. One that the user asked
   * for is never taken for an id.
   */
  static Training of(Instances data, Schema offered, IdRule rule, Predicate<Attribute> askedFor) {
    CodedAttributes coded =
        CodedAttributes.of(
            offered,
            new InstancesTable(data.numAttributes(), data),
            rule,
            a -> askedFor.test(data.attribute(a)));
    new OptionList(List.of()).inOwnWords(coded::requireAny);
    return new Training(Selection.of(coded.schema()), data, coded.guesses());
  }

  /**
   * Prepares training on all attributes, with labels in their declared order, as schemes serialised
   * by releases 1 and 2 expect.
   */
  public static Training asDeclared(Instances data) {
    Schema declared = Selection.codable(data);
    return new Training(Selection.of(declared, declared, Absent.ERROR), data, List.of());
  }

  public Rows rows() {
    return selection.rows(instances).withGuesses(guesses);
  }

  /** Learns to predict the rows' class, which is numeric or nominal. */
  public Classifier classifier(Attribute target, Options options) {
    return target.isNumeric()
        ? Cnsc.classifier(rows(), numbers(instances, target), options, ExplorerLog.progress())
        : Cnsc.classifier(
            rows(),
            labels(instances, target),
            Selection.describe(target).labels(),
            options,
            ExplorerLog.progress());
  }

  /** Each row's value of an attribute, or NaN. */
  static double[] numbers(List<Instance> rows, Attribute target) {
    return rows.stream().mapToDouble(row -> row.value(target)).toArray();
  }

  /** The place of each row's label in a nominal attribute, or −1. */
  static int[] labels(List<Instance> rows, Attribute target) {
    return rows.stream()
        .mapToInt(row -> row.isMissing(target) ? -1 : (int) row.value(target))
        .toArray();
  }
}
