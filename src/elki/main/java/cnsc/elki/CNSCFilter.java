package cnsc.elki;

import static java.util.Objects.requireNonNull;

import cnsc.Cnsc;
import cnsc.Encoding;
import cnsc.Options;
import cnsc.Schema;
import cnsc.elki.VectorTable.Dimension;
import cnsc.spi.Setting;
import elki.data.DoubleVector;
import elki.data.ExternalID;
import elki.data.NumberVector;
import elki.data.type.TypeUtil;
import elki.datasource.bundle.MultipleObjectsBundle;
import elki.datasource.filter.ObjectFilter;
import elki.utilities.documentation.Description;
import elki.utilities.documentation.Reference;
import elki.utilities.documentation.Title;
import elki.utilities.exceptions.AbortException;
import elki.utilities.optionhandling.Parameterizer;
import elki.utilities.optionhandling.parameterization.Parameterization;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Replaces the numeric vectors by dense ones: their codes, or the rows that those rebuild. Labels
 * and ids pass through.
 */
@Title("CNSC: Compressed Nonnegative Sparse Coding")
@Description(
    "Learns a few nonnegative parts (atoms), and rewrites each vector as a sparse, nonnegative mix"
        + " of them.")
@Reference(authors = Job.AUTHORS, title = Job.PAPER, booktitle = Job.VENUE)
public final class CNSCFilter implements ObjectFilter {
  private enum Output {
    CODES,
    REBUILT,
    FILLED
  }

  private static final Setting<Output> EMIT =
      Setting.choice(
          "emit",
          Output.CODES,
          "What replaces the vectors: their codes; the rows as their codes rebuild them, which are"
              + " denoised and have their gaps filled; or the rows with only their gaps filled.");

  private final Job job;

  private CNSCFilter(Job job) {
    this.job = job;
  }

  @Override
  public MultipleObjectsBundle filter(MultipleObjectsBundle objects) {
    List<Data.Column> columns =
        IntStream.range(0, objects.metaLength())
            .mapToObj(c -> new Data.Column(objects.meta(c), objects.getColumn(c)))
            .toList();
    Job.Coded result =
        job.run(() -> encode(Data.of(job.input(), columns)), done -> done.encoding().model());
    MultipleObjectsBundle coded =
        job.value(EMIT) == Output.CODES ? codes(result.encoding()) : rebuilt(result);
    columns.stream()
        .filter(column -> !column.holds(NumberVector.class))
        .forEach(column -> coded.appendColumn(column.type(), column.values()));
    for (List<String> ids : result.rows().ids()) {
      coded.appendColumn(
          TypeUtil.EXTERNALID, new ArrayList<>(ids.stream().map(ExternalID::new).toList()));
    }
    coded.setDBIDs(objects.getDBIDs());
    return coded;
  }

  private MultipleObjectsBundle codes(Encoding encoding) {
    List<String> names = encoding.model().codeNames();
    return vectors(encoding, names.size(), names, encoding::code);
  }

  /** Rows keep the input's dimensions, but for ids. One that is not coded keeps its values. */
  private MultipleObjectsBundle rebuilt(Job.Coded coded) {
    Measurements rows = coded.rows();
    List<Dimension> dimensions = rows.dimensionsButIds();
    if (dimensions.isEmpty()) {
      throw new AbortException("The input has no numbers to rebuild: leave out -cnsc.emit.");
    }
    Schema input = rows.cells().attributes();
    List<String> names =
        input.hasNames()
            ? dimensions.stream().map(d -> input.attributes().get(d.attribute()).name()).toList()
            : List.of();
    return vectors(
        coded.encoding(),
        dimensions.size(),
        names,
        i -> {
          double[] row =
              job.value(EMIT) == Output.FILLED
                  ? coded.encoding().filled(i)
                  : coded.encoding().rebuilt(i);
          return dimensions.stream()
              .mapToDouble(d -> rows.valueIn(row, d).orElseGet(() -> d.value(i)))
              .toArray();
        });
  }

  private MultipleObjectsBundle vectors(
      Encoding encoding, int dimensions, List<String> names, IntFunction<double[]> row) {
    return MultipleObjectsBundle.makeSimple(
        new FilteredType(dimensions, names, new CNSCAtoms(job.prefix(), encoding.model())),
        new ArrayList<>(
            IntStream.range(0, encoding.size()).mapToObj(row).map(DoubleVector::wrap).toList()));
  }

  private Job.Coded encode(Data data) throws IOException {
    if (job.loadsModel()) {
      return job.load(data);
    }
    Options options = job.fitOptions();
    Measurements rows = job.rows(data);
    return new Job.Coded(
        rows,
        job.fit(progress -> Cnsc.fitAndEncode(rows.rows(), options, progress), Encoding::model));
  }

  /** Takes the options {@code -cnsc.atoms}, {@code -cnsc.sparsity} and so on. */
  public static final class Par implements Parameterizer {
    private @Nullable Job job;

    public Par() {}

    @Override
    public void configure(Parameterization config) {
      job =
          Job.grab(
              config,
              "cnsc",
              Stream.concat(Setting.ALL.stream(), Stream.of(EMIT))
                  .filter(setting -> !Setting.OF_GIVEN_ATOMS.contains(setting))
                  .toList());
    }

    @Override
    public CNSCFilter make() {
      return new CNSCFilter(requireNonNull(job));
    }
  }
}
