package cnsc.internal.cli.write;

import cnsc.Emit;
import cnsc.Encoding;
import cnsc.Model;
import cnsc.Rows;
import cnsc.internal.cli.cache.Block;
import cnsc.internal.output.CodeColumns;
import java.util.List;

/**
 * What {@code fit} and {@code encode} write for each row.
 *
 * @param names the names of the codes
 * @param columns what stands beside the codes
 */
public record Coding(Model model, List<String> names, CodeColumns columns, Emit emit, int threads) {
  Encoding of(Block block) {
    return model.encoding(Rows.fromHost(block), threads);
  }
}
