package cnsc.internal.weka;

import cnsc.internal.math.Workers;
import cnsc.internal.model.Encoder;
import cnsc.internal.model.FittedModel;
import cnsc.internal.model.RowEncoder;
import cnsc.internal.options.Setting;
import org.jspecify.annotations.Nullable;
import weka.core.Instance;
import weka.core.Instances;

/** Turns instances of one header into output rows with a fitted model. For one thread. */
public final class Coder {
  private final Selection selection;
  private final Output output;
  private final Encoder encoder;
  private final int threads;
  private @Nullable RowEncoder rowEncoder;

  public Coder(FittedModel model, Instances input, FilterJob job) {
    selection = job.select(input, model);
    output = job.output(input, selection, model.dictionary().size());
    encoder = new Encoder(model.dictionary());
    threads = job.settings().get(Setting.THREADS);
  }

  /** A new, empty output header. */
  public Instances header() {
    return output.header();
  }

  /** One output row. Its strings and relations go into the header. */
  public Instance encode(Instance row, long rowsBefore, Instances header) {
    if (rowEncoder == null) {
      rowEncoder = encoder.forSingleRows();
    }
    return output.row(
        row, rowEncoder.encode(selection.table(row, rowsBefore), 0).code(), encoder, header);
  }

  /** The output rows of a batch, on all threads. */
  public Instances encode(Instances data, Instances header) {
    return output(data, encoder.encode(selection.table(data), threads).codes(), header);
  }

  /** The output rows of a batch whose codes are known. */
  public Instances output(Instances data, double[][] codes, Instances header) {
    Instances rows = new Instances(header, data.size());
    for (int i = 0; i < codes.length; i++) {
      Workers.stopIfInterrupted();
      rows.add(output.row(data.get(i), codes[i], encoder, rows));
    }
    return rows;
  }
}
