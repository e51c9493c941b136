package cnsc.internal.loss;

import cnsc.internal.linalg.Ranges;
import cnsc.internal.linalg.Vectors;
import cnsc.internal.linalg.Workers;
import cnsc.internal.loss.Coder.RowCoder;
import cnsc.internal.loss.Coder.Solution;
import cnsc.internal.prepare.Layout;
import cnsc.internal.prepare.PreparedRows;
import cnsc.spi.HeldRows;
import cnsc.spi.Portion;
import cnsc.spi.Table;
import cnsc.spi.TableView;
import java.util.Arrays;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.commons.math3.util.MathArrays;

/**
 * Finds the exact codes of uncompressed rows, under any loss. Immutable.
 *
 * <p>It works on the atoms in an order that follows from their contents, so that a code's bits
 * survive the sorting of the atoms after the fit.
 */
public final class Encoder {
  private static final int ROWS_PER_TASK = 256;

  /** Each task has totals and a workspace of its own, so their number is bounded. */
  private static final int MOST_TASKS = 64;

  /** The dictionary's index of each atom in the encoder's order. */
  private final int[] order;

  private final int[] place;
  private final Dictionary ordered;
  private final AtomViews views;
  private final Coder coder;
  private final RobustFit robust;
  private final Queue<RowCoder> idle = new ConcurrentLinkedQueue<>();

  /** Builds one on so many threads, where 0 means all cores. */
  public Encoder(Dictionary dictionary, int threads) {
    float[][] atoms = dictionary.atoms();
    order =
        IntStream.range(0, atoms.length)
            .boxed()
            .sorted((a, b) -> Arrays.compare(atoms[b], atoms[a]))
            .mapToInt(j -> j)
            .toArray();
    place = Vectors.inverse(order);
    ordered = dictionary.reordered(order);
    views = new AtomViews(ordered, threads);
    coder = ordered.loss().coder(views);
    robust = new RobustFit(views);
  }

  /** The code of one row of a table. */
  public Code encode(Table table, int index) {
    ordered.preparation().requireWidth(table);
    return withWorkspace(workspace -> workspace.solve(table, index));
  }

  /** A row's code again, without the penalty, on the atoms that it uses. */
  public Code refit(Table table, int index, Code code) {
    return ordered.constraint().lambda() == 0
            || ordered.inclusion().length > 0
            || code.atoms().length == 0
        ? code
        : withWorkspace(
            workspace ->
                workspace.refit(
                    table,
                    index,
                    Arrays.stream(code.atoms()).map(j -> place[j]).sorted().toArray()));
  }

  /**
   * The ends of the 95% intervals of a row's amounts or shares, which allow for the choice of
   * atoms.
   *
   * @param perLength for each atom, the amount that a length of 1 makes
   */
  public double[][] intervals(Table table, int index, double[] perLength, boolean asShares) {
    RobustFit.Cleaned row = robust.of(coder.forRows(), table, index);
    Likelihood likelihood = row.likelihood();
    boolean signed = ordered.constraint().signedCodes();
    double[] chances =
        ordered.inclusion().length > 0
            ? ordered.inclusion()
            : MathArrays.scale(0.5, Vectors.ones(order.length));
    Supports supports = new Supports(likelihood, chances, signed);
    Noise noise = ordered.noise();
    double[] seen =
        noise == null || supports.best().isEmpty()
            ? new double[0]
            : Influence.of(ordered, noise, row.table(), index, supports.best().get(0).code())
                .variances();
    double[][] ends =
        new Intervals(
                supports,
                likelihood,
                MathArrays.scale(ordered.preparation().unit(), Vectors.picked(perLength, order)),
                asShares,
                signed,
                seen)
            .ends();
    return new double[][] {Vectors.picked(ends[0], place), Vectors.picked(ends[1], place)};
  }

  private RowCoder selecting(RowCoder plain) {
    return ordered.inclusion().length == 0 ? plain : new SelectingCoder(plain, robust, ordered);
  }

  private Code withWorkspace(Function<RowCoder, Solution> task) {
    RowCoder workspace = Objects.requireNonNullElseGet(idle.poll(), coder::forRows);
    Code code =
        task.apply(selecting(workspace)).code().renumbered(order, ordered.preparation().unit());
    idle.add(workspace);
    return code;
  }

  /** The codes of all rows of a table. It works block by block, so only they grow with the rows. */
  public Code[] encodeAll(Table table, int threads) {
    byte[] kept = table instanceof Portion rows ? rows.keptCodes() : null;
    if (kept != null) {
      return CodeBytes.read(kept, table.size(), order);
    }
    if (table.size() <= 1) {
      return table.size() == 0 ? new Code[0] : new Code[] {encode(table, 0)};
    }
    ordered.preparation().requireWidth(table);
    Code[] codes = new Code[table.size()];
    double bytesPerRow =
        ordered.layout().bytesPerRow(ordered.preparation().width(), Layout.nonzerosPerRow(table))
            + (Dictionary.isLarge(order.length) ? 0 : 2.0 * Float.BYTES * order.length);
    Ranges blocks =
        Ranges.ofAtMost(
            (int) Math.max(ROWS_PER_TASK, HeldRows.BLOCK_BYTES / bytesPerRow), codes.length);
    try (Workers workers = new Workers(threads)) {
      for (int b = 0; b < blocks.count(); b++) {
        Table part =
            TableView.chosen(table, IntStream.range(blocks.from(b), blocks.to(b)).toArray());
        PreparedRows rows =
            PreparedRows.load(
                part,
                ordered.preparation(),
                ordered.layout(),
                Vectors.toFloats(Vectors.ones(part.size())),
                false,
                workers);
        System.arraycopy(encodeBlock(rows, workers).codes(), 0, codes, blocks.from(b), part.size());
      }
    }
    return codes;
  }

  /** Encodes prepared rows, and sums their weighted totals. */
  public CodedRows encodeBlock(PreparedRows rows, Workers workers) {
    return encodeBlock(rows, new Factors(ordered), workers);
  }

  /**
   * The same, given codes that are close to the answer. They change the time taken and nothing
   * else.
   */
  public CodedRows encodeBlock(PreparedRows rows, Factors nearby, Workers workers) {
    boolean guesses =
        nearby.codes().length == rows.block().size() && !Dictionary.isLarge(order.length);
    float[][] byAtom = guesses ? nearby.codesByAtom(rows.block().size()) : new float[0][];
    Supplier<RowCoder> workspaces =
        coder.forBlock(
            rows,
            Arrays.stream(order)
                .limit(byAtom.length)
                .mapToObj(j -> byAtom[j])
                .toArray(float[][]::new),
            workers);
    Code[] codes = new Code[rows.block().size()];
    Ranges ranges = Ranges.ofAtMost(ROWS_PER_TASK, codes.length).limit(MOST_TASKS);
    Totals[] parts = new Totals[ranges.count()];
    workers.run(
        parts.length,
        50.0 * order.length * order.length * codes.length,
        (part, scratch) -> {
          RowCoder workspace = selecting(workspaces.get());
          parts[part] = new Totals(order.length);
          for (int i = ranges.from(part); i < ranges.to(part); i++) {
            workers.stopIfCallerInterrupted();
            Solution solution = workspace.solve(rows.table(), i);
            parts[part].add(rows.block().weights()[i], solution);
            codes[i] = solution.code().renumbered(order, ordered.preparation().unit());
          }
        });
    Arrays.stream(parts).skip(1).forEach(parts[0]::add);
    return new CodedRows(codes, parts[0].reordered(place));
  }

  /** Codes for a host to keep. They have this encoder's order of atoms, which sorting leaves. */
  public byte[] bytes(Code[] codes) {
    return CodeBytes.of(codes, place);
  }

  /** ‖g·F‖², at a cost that does not grow with the columns. */
  double squaredLengthOfMix(Code code) {
    double[][] gram = views.gram();
    double sum = 0;
    for (int t = 0; t < code.atoms().length; t++) {
      for (int u = 0; u < code.atoms().length; u++) {
        sum +=
            code.values()[t]
                * gram[place[code.atoms()[t]]][place[code.atoms()[u]]]
                * code.values()[u];
      }
    }
    return sum;
  }
}
