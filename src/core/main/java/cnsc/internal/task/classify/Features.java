package cnsc.internal.task.classify;

import cnsc.internal.fit.Sample;
import cnsc.internal.linalg.Workers;
import cnsc.internal.options.Settings;
import cnsc.internal.prepare.Block;
import cnsc.internal.prepare.Layout;
import cnsc.internal.prepare.Means;
import cnsc.internal.prepare.Preparation;
import cnsc.internal.prepare.Views;
import cnsc.spi.Choices.Scale;
import cnsc.spi.Setting;
import cnsc.spi.Table;

/**
 * How the classifier sees a row: scaled, with the training means in its gaps, and at unit length.
 *
 * @param roots whether square roots are taken first, which keep their values' signs
 * @param means of each prepared column
 */
public record Features(boolean roots, Preparation preparation, double[] means, Layout layout) {
  static Features learn(Examples examples, Scale scale, boolean roots, int threads) {
    Table table = examples.table();
    Table given = roots ? Views.rooted(table) : table;
    Preparation preparation =
        Sample.whole(given)
            .survey(Settings.DEFAULTS.with(Setting.SCALE, scale).with(Setting.THREADS, threads))
            .preparation(table.names())
            .with(examples.constants());
    return new Features(roots, preparation, Means.of(given, preparation), Layout.suiting(table));
  }

  public Block load(Table table, float[] weights, Workers workers) {
    Table prepared =
        Views.prepared(
            roots ? Views.rooted(table) : table,
            preparation,
            (row, i) -> {
              row.fillGaps(means);
              row.normalise();
            });
    return layout.load(prepared, Preparation.none(prepared), weights, workers);
  }
}
