package cnsc;

import cnsc.internal.linalg.Workers;
import cnsc.spi.HeldRows;
import cnsc.spi.Pass;
import cnsc.spi.Refusal;
import cnsc.spi.Row;
import cnsc.spi.Source;
import cnsc.spi.Table;
import java.io.Serializable;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

/**
 * A user's batches as a source of passes.
 *
 * @param rowsInAPass as the last pass counted them, or −1 before the first
 */
record Batches(Iterable<Rows> batches, Schema schema, AtomicLong rowsInAPass) implements Source {

  static Batches of(Iterable<Rows> batches) {
    for (Rows batch : batches) {
      if (batch.table().size() > 0) {
        return new Batches(batches, batch.table().schema(), new AtomicLong(-1));
      }
    }
    return new Batches(batches, Schema.of(List.of()), new AtomicLong(-1));
  }

  /** Blocks are cut by their size alone, so that the cut into batches changes no bit. */
  @Override
  public <S extends Serializable> S run(Pass<S> pass, int threads) {
    S sum = pass.empty();
    HeldRows block = emptyBlock();
    Row row = new Row();
    long count = 0;
    for (Rows batch : batches) {
      Workers.stopIfInterrupted();
      Table table = requireAlike(batch.table(), count);
      for (int i = 0; i < table.size(); i++) {
        table.read(i, row);
        block.add(HeldRows.hold(row, width(), ++count, table.weight(i)));
        if (block.isFull()) {
          pass.add(block, sum, threads);
          block = emptyBlock();
        }
      }
    }
    long before = rowsInAPass.getAndSet(count);
    if (before >= 0 && before != count) {
      throw Refusal.format(
          "One pass gave %s rows and the next %s: each iterator of the batches must start anew.",
          before, count);
    }
    if (block.size() > 0) {
      pass.add(block, sum, threads);
    }
    return sum;
  }

  private HeldRows emptyBlock() {
    return new HeldRows(schema, places());
  }

  private Table requireAlike(Table batch, long rowsBefore) {
    if (batch.size() > 0 && (batch.width() != width() || !batch.names().equals(names()))) {
      throw Refusal.format(
          "The batch that starts at row %s has other attributes than the first: give all the same,"
              + " in the same order.",
          rowsBefore + 1);
    }
    return batch;
  }
}
