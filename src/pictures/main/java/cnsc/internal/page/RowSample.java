package cnsc.internal.page;

import cnsc.Clusters;
import cnsc.Encoding;
import cnsc.Model;
import cnsc.Units;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.LongPredicate;

/**
 * The rows that a model's page shows, encoded.
 *
 * @param spread rows from all over the data, for the charts and the map
 * @param listed the first rows, for the table; none if the page names no rows
 * @param inAmounts whether the rows' codes are amounts in the data's units
 */
record RowSample(
    long total, List<CodedRow> spread, List<CodedRow> listed, RowLabels labels, boolean inAmounts) {
  /** The map compares all pairs of rows, which for this many takes a second or two. */
  private static final int MOST_SPREAD = 3000;

  /** A browser takes some seconds to lay out a table of so many rows. */
  private static final int MOST_LISTED = 10_000;

  /** Long codes get fewer rows, so that they take at most about 50 MB of heap. */
  private static final int MOST_VALUES = 3_000_000;

  /**
   * One row of the data.
   *
   * @param index counted from 0
   * @param shares each atom's part in the row, or on a page of clusters its memberships
   * @param cosine between a sample of a refit and its rebuilt values; NaN in other fits
   */
  record CodedRow(long index, List<String> cells, double[] code, double[] shares, double cosine) {}

  static RowSample of(Model given, PageData data) throws IOException {
    Optional<Clusters> clusters = given.clusters();
    boolean keepsUnits =
        clusters.isPresent() || given.patches().isPresent() || given.units() == Units.AMOUNTS;
    Model model = keepsUnits ? given : given.with(Units.SHARES);
    boolean refit = ModelPage.isRefit(model);
    boolean named = refit || data.showsNames();
    int room = Math.max(1, MOST_VALUES / model.codeSize());
    LongPredicate spread = data.sample(Math.min(MOST_SPREAD, room));
    LongPredicate listed = index -> named && index < Math.min(MOST_LISTED, room);

    List<CodedRow> rows = new ArrayList<>();
    data.reader()
        .read(
            spread.or(listed),
            batch -> {
              Encoding encoding = model.encoding(batch.rows(), 0);
              for (int t = 0; t < encoding.size(); t++) {
                double[] code = encoding.code(t);
                rows.add(
                    new CodedRow(
                        batch.indices()[t],
                        batch.cells().get(t).stream().map(PageText::brief).toList(),
                        code,
                        clusters.isPresent()
                            ? clusters.get().membershipsOfCode(code)
                            : shares(code, model.size()),
                        refit ? encoding.cosine(t) : Double.NaN));
              }
            });
    RowLabels labels =
        RowLabels.of(model.schema(), data.columns(), rows.stream().map(CodedRow::cells).toList());
    return new RowSample(
        data.size(),
        rows.stream().filter(row -> spread.test(row.index())).toList(),
        rows.stream().filter(row -> listed.test(row.index())).toList(),
        named ? labels : labels.withoutNames(),
        clusters.isEmpty() && model.units() == Units.AMOUNTS);
  }

  /** The sizes of a code's values, scaled to sum to 1. With patches, an atom's cells are summed. */
  static double[] shares(double[] code, int atoms) {
    double sum = Arrays.stream(code).map(Math::abs).sum();
    double[] shares = new double[atoms];
    for (int at = 0; at < code.length && sum > 0; at++) {
      shares[at % atoms] += Math.abs(code[at]) / sum;
    }
    return shares;
  }

  /** Whether any of these rows has a share of an atom. */
  boolean uses(int atom) {
    return spread.stream().anyMatch(row -> row.shares()[atom] > 0)
        || listed.stream().anyMatch(row -> row.shares()[atom] > 0);
  }
}
