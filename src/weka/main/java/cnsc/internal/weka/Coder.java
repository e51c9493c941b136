package cnsc.internal.weka;

import cnsc.Drift;
import cnsc.Encoding;
import cnsc.Model;
import cnsc.Rows;
import cnsc.spi.Heap;
import java.util.concurrent.CancellationException;
import weka.core.Instance;
import weka.core.Instances;

/** Turns instances of one header into output rows with a fitted model. */
public final class Coder {
  private final Model model;
  private final Selection selection;
  private final Output output;
  private final int threads;
  private final Drift drift;

  /** Makes a coder that keeps the input's header, and none of its rows. */
  public Coder(Model model, Instances input, FilterJob job) {
    this.model = model;
    selection = job.select(input, model);
    output = job.output(input.stringFreeStructure(), selection, model.codeNames());
    threads = job.threads();
    drift = Drift.of(model);
  }

  /** A new, empty output header. */
  public Instances header() {
    return output.header();
  }

  /** Returns the output row for an input row, and adds its strings and relations to the header. */
  public Instance encode(Instance row, long rowsBefore, Instances header) {
    Rows rows = selection.row(row, rowsBefore);
    Encoding encoding = model.encoding(rows, 1);
    drift.add(rows);
    return output.row(row, encoding, 0, header);
  }

  /** Ends a batch, and warns if its rows were unlike the training rows. */
  public void finishBatch(Remarks remarks) {
    drift.finish().ifPresent(remarks.warn());
  }

  /** The output rows of a batch, on all threads. */
  public Instances encode(Instances data, Instances header) {
    Heap.require(
        output.bytes(data) + data.size() * (8.0 * model.codeSize() + 24),
        "filter fewer rows at a time");
    Encoding encoding = model.encoding(selection.rows(data), threads);
    drift.add(selection.rows(data));
    return output(data, encoding, header);
  }

  /** The output rows of a batch whose codes are known. */
  public Instances output(Instances data, Encoding encoding, Instances header) {
    Instances rows = new Instances(header, data.size());
    for (int i = 0; i < data.size(); i++) {
      if (Thread.currentThread().isInterrupted()) {
        throw new CancellationException();
      }
      rows.add(output.row(data.get(i), encoding, i, rows));
    }
    return rows;
  }
}
