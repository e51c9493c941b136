package cnsc.internal.cli.write;

import cnsc.Emit;
import cnsc.Encoding;
import cnsc.Model;
import cnsc.Rows;
import cnsc.internal.cli.cache.Block;
import cnsc.internal.output.CodeColumns;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * What {@code fit} and {@code encode} write for each row.
 *
 * @param known the codes of all of the file's rows, or null if the model is to give them
 * @param names the names of the codes
 * @param columns what stands beside the codes
 */
public record Coding(
    Model model,
    List<String> names,
    CodeColumns columns,
    Emit emit,
    int threads,
    @Nullable Encoding known) {
  public Coding(Model model, List<String> names, CodeColumns columns, Emit emit, int threads) {
    this(model, names, columns, emit, threads, null);
  }

  /** Writes codes that are known already, with one for each of the file's rows. */
  public static Coding of(Encoding known) {
    Model model = known.model();
    return new Coding(
        model, model.codeNames(), new CodeColumns(false, false), Emit.CODES, 1, known);
  }

  /** The columns of codes, by a row's index in a block. */
  IntFunction<double[]> codes(Block block) {
    Encoding encoding = known == null ? encode(block) : known;
    int first = known == null ? 0 : Math.toIntExact(block.rowsBefore());
    return i -> columns.values(encoding, first + i);
  }

  Encoding encode(Block block) {
    return model.encoding(Rows.fromHost(block), threads);
  }
}
