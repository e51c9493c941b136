package cnsc.elki;

import static java.util.Objects.requireNonNull;

import cnsc.Cnsc;
import cnsc.Encoding;
import cnsc.Options;
import cnsc.spi.Setting;
import elki.data.DoubleVector;
import elki.data.ExternalID;
import elki.data.NumberVector;
import elki.data.type.TypeUtil;
import elki.data.type.VectorFieldTypeInformation;
import elki.datasource.bundle.MultipleObjectsBundle;
import elki.datasource.filter.ObjectFilter;
import elki.utilities.documentation.Description;
import elki.utilities.documentation.Reference;
import elki.utilities.documentation.Title;
import elki.utilities.optionhandling.Parameterizer;
import elki.utilities.optionhandling.parameterization.Parameterization;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Replaces the numeric vectors by their codes, as dense vectors. Labels and ids pass through. */
@Title("CNSC: Compressed Nonnegative Sparse Coding")
@Description(
    "Learns a few nonnegative parts (atoms), and rewrites each vector as a sparse, nonnegative mix"
        + " of them.")
@Reference(authors = Job.AUTHORS, title = Job.PAPER, booktitle = Job.VENUE)
public final class CNSCFilter implements ObjectFilter {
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
    Encoding encoding = result.encoding();
    String[] names = encoding.model().codeNames().toArray(String[]::new);
    MultipleObjectsBundle coded = new MultipleObjectsBundle();
    coded.appendColumn(
        new VectorFieldTypeInformation<>(DoubleVector.FACTORY, names.length, names),
        new ArrayList<>(
            IntStream.range(0, encoding.size())
                .mapToObj(encoding::code)
                .map(DoubleVector::wrap)
                .toList()));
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
              Setting.ALL.stream()
                  .filter(setting -> !Setting.OF_GIVEN_ATOMS.contains(setting))
                  .toList());
    }

    @Override
    public CNSCFilter make() {
      return new CNSCFilter(requireNonNull(job));
    }
  }
}
