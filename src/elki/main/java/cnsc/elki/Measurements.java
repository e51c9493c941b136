package cnsc.elki;

import cnsc.Model;
import cnsc.Rows;
import cnsc.Schema;
import cnsc.Schema.Role;
import cnsc.elki.VectorTable.Dimension;
import cnsc.spi.Matching;
import cnsc.spi.guess.CodedAttributes;
import cnsc.spi.guess.IdRule;
import java.math.BigDecimal;
import java.util.List;
import java.util.OptionalDouble;
import java.util.stream.IntStream;

/** The part of ELKI's data that is coded, which has no ids. */
record Measurements(VectorTable cells, CodedAttributes roles, Matching matching) {
  static Measurements toFit(VectorTable cells, IdRule rule) {
    CodedAttributes roles =
        CodedAttributes.of(cells.attributes(), cells, rule, attribute -> false).requireAny();
    return new Measurements(cells, roles, Matching.of(roles.schema()));
  }

  /** An attribute that the model codes stays, whatever it holds. */
  static Measurements toEncode(VectorTable cells, Model model, IdRule rule) {
    Schema present = cells.attributes();
    if (model.hasNames() && present.hasNames()) {
      Matching matching = Matching.of(present, model.schema(), model.absent());
      return new Measurements(
          cells, CodedAttributes.of(present, cells, rule, matching::uses), matching);
    }
    CodedAttributes roles =
        CodedAttributes.of(present, cells, rule, attribute -> cells.width() <= model.attributes());
    return new Measurements(
        cells, roles, Matching.of(roles.schema(), model.schema(), model.absent()));
  }

  Rows rows() {
    return Rows.fromHost(matching.table(cells)).withGuesses(roles.guesses());
  }

  /** The dimensions of all of ELKI's vectors, without those that hold ids. */
  List<Dimension> dimensionsButIds() {
    List<Schema.Attribute> attributes = roles.schema().attributes();
    return cells.dimensions().stream()
        .flatMap(List::stream)
        .filter(d -> d.attribute() < 0 || attributes.get(d.attribute()).role() != Role.ID)
        .toList();
  }

  /** A dimension's value in a row of the model's columns, if the model has one for it. */
  OptionalDouble valueIn(double[] row, Dimension dimension) {
    int attribute = dimension.attribute();
    double value =
        attribute >= 0 && matching.uses(attribute) ? matching.cellOf(attribute, row) : Double.NaN;
    return Double.isNaN(value) ? OptionalDouble.empty() : OptionalDouble.of(value);
  }

  /** For each numeric attribute of ids, each row's id as text. */
  List<List<String>> ids() {
    return numbers(Role.ID)
        .mapToObj(
            a -> IntStream.range(0, cells.size()).mapToObj(i -> text(cells.values(i)[a])).toList())
        .toList();
  }

  /** How many numeric attributes the model does not know. */
  long unknown() {
    return cells.cutOff() + numbers(Role.CODED).filter(a -> !matching.uses(a)).count();
  }

  private IntStream numbers(Role role) {
    List<Schema.Attribute> attributes = roles.schema().attributes();
    return IntStream.range(0, attributes.size())
        .filter(a -> attributes.get(a).role() == role && !attributes.get(a).isNominal());
  }

  private static String text(double id) {
    return Double.isFinite(id) ? BigDecimal.valueOf(id).stripTrailingZeros().toPlainString() : "";
  }
}
