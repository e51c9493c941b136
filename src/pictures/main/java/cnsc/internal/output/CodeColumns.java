package cnsc.internal.output;

import cnsc.Emit;
import cnsc.Encoding;
import cnsc.spi.Refusal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/** What a table of codes has beside them. */
public record CodeColumns(boolean cosine, boolean intervals) {
  /** Returns these columns, or refuses them beside outputs other than codes. */
  public CodeColumns requireSuit(Emit emit) {
    if ((cosine || intervals) && emit != Emit.CODES) {
      throw Refusal.format(
          "The option %s goes with codes alone: leave out %s.",
          cosine ? Outputs.COSINE : Outputs.INTERVALS, Outputs.EMIT);
    }
    return this;
  }

  /** The names of the codes, then of each one's interval, and then of the cosine. */
  public List<String> names(List<String> atoms) {
    List<String> names = new ArrayList<>(atoms);
    if (intervals) {
      atoms.forEach(atom -> Collections.addAll(names, atom + "_low", atom + "_high"));
    }
    if (cosine) {
      names.add(Outputs.COSINE.name());
    }
    return names;
  }

  /** The values of these columns in one row. */
  public double[] values(Encoding encoding, int row) {
    double[] code = encoding.code(row);

    int r = code.length;
    double[] values = Arrays.copyOf(code, (intervals ? 3 * r : r) + (cosine ? 1 : 0));
    double[][] ends = intervals ? encoding.intervals(row) : new double[2][0];
    for (int j = 0; j < ends[0].length; j++) {
      values[r + 2 * j] = ends[0][j];
      values[r + 2 * j + 1] = ends[1][j];
    }
    if (cosine) {
      values[values.length - 1] = encoding.cosine(row);
    }
    return values;
  }
}
