package cnsc.internal.classify;

import cnsc.internal.data.Block;
import cnsc.internal.data.Layout;
import cnsc.internal.data.Means;
import cnsc.internal.data.Preparation;
import cnsc.internal.data.Survey;
import cnsc.internal.data.TableView;
import cnsc.internal.host.Choices.Scale;
import cnsc.internal.host.Row;
import cnsc.internal.host.Setting;
import cnsc.internal.host.Table;
import cnsc.internal.math.Workers;
import cnsc.internal.options.Settings;
import java.util.List;

/**
 * How the classifier sees a row: scaled, with the training means in its gaps, and at unit length.
 *
 * @param roots whether square roots are taken first, which keep their values' signs
 * @param means of each prepared column
 */
public record Features(boolean roots, Preparation preparation, double[] means, Layout layout) {
  static Features learn(Table table, Scale scale, boolean roots, int threads) {
    Table given = roots ? TableView.rooted(table) : table;
    Preparation preparation =
        Survey.of(
                given, Settings.DEFAULTS.with(Setting.SCALE, scale).with(Setting.THREADS, threads))
            .preparation(table.names());
    return new Features(
        roots,
        preparation,
        Means.of(given, preparation),
        scale == Scale.RANGE ? Layout.DENSE : Layout.suiting(table));
  }

  Block load(Table table, float[] weights, Workers workers) {
    Table prepared =
        new TableView(roots ? TableView.rooted(table) : table) {
          @Override
          public int width() {
            return preparation.width();
          }

          @Override
          public List<String> names() {
            return List.of();
          }

          @Override
          public void read(int index, Row row) {
            super.read(index, row);
            row.requireFinite(table, index);
            preparation.apply(row);
            double[] values = row.values();
            for (int t = 0; t < row.count(); t++) {
              values[t] = Double.isNaN(values[t]) ? means[row.column(t)] : values[t];
            }
            row.normalise();
          }
        };
    return layout.load(prepared, Preparation.none(prepared), weights, workers);
  }
}
