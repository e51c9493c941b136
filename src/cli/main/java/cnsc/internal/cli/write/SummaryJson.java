package cnsc.internal.cli.write;

import static java.nio.charset.StandardCharsets.UTF_8;

import cnsc.Model;
import cnsc.spi.Choices;
import cnsc.spi.WholeFile;
import com.fasterxml.jackson.jr.ob.JSON;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A model's summary as JSON, with the fields that docs/report.md lists. */
public final class SummaryJson {
  /** Rises when a field goes or changes its meaning. */
  private static final int FORMAT = 1;

  private static final JSON WRITER =
      JSON.std.with(
          JSON.Feature.PRETTY_PRINT_OUTPUT,
          JSON.Feature.WRITE_NULL_PROPERTIES,
          JSON.Feature.WRITE_RECORD_FIELDS_IN_DECLARATION_ORDER);

  record Step(@Nullable Double loss, boolean estimate) {}

  record Shape(int width, int height, int channels, int size, int pool) {}

  record Atom(
      String name,
      String description,
      @Nullable Double share,
      @Nullable Double usage,
      @Nullable Double stability,
      List<Weight> top) {}

  record Weight(String attribute, @Nullable Double weight) {}

  private SummaryJson() {}

  /** Writes the file whole or not at all, with at most {@code top} attributes for each atom. */
  public static void write(Model model, List<String> warnings, int top, Path file)
      throws IOException {
    Map<String, @Nullable Object> summary = new LinkedHashMap<>();
    summary.put("format", FORMAT);
    summary.put("overview", model.overview());
    summary.put("attributes", model.attributes());
    summary.put("loss", finite(model.loss()));
    summary.put("lambda", finite(model.lambda()));
    summary.put("scale", Choices.word(model.scale()));
    summary.put("units", Choices.word(model.units()));
    summary.put("settings", model.options());
    summary.put("warnings", warnings);
    summary.put(
        "history",
        model.history().stream().map(i -> new Step(finite(i.loss()), i.estimate())).toList());
    model
        .clusters()
        .ifPresent(
            clusters -> {
              summary.put("clusters", clusters.size());
              summary.put(
                  "clusterDescriptions",
                  IntStream.range(0, clusters.size())
                      .mapToObj(c -> clusters.describe(c).toString())
                      .toList());
            });
    model
        .patches()
        .map(p -> new Shape(p.width(), p.height(), p.channels(), p.size(), p.pool()))
        .ifPresent(shape -> summary.put("patches", shape));
    if (!model.atomClasses().isEmpty()) {
      summary.put("atomClasses", model.atomClasses());
    }
    summary.put("atoms", atoms(model, top));
    WholeFile.write(file, out -> out.write((WRITER.asString(summary) + "\n").getBytes(UTF_8)));
  }

  private static List<Atom> atoms(Model model, int top) {
    List<String> names = model.atomNames();
    List<String> attributes = AtomTables.profileNames(model);
    double[] shares = model.shares();
    double[] usage = model.usage();
    double[] stability = model.stability();
    List<Atom> atoms = new ArrayList<>();
    for (int j = 0; j < model.size(); j++) {
      double[] profile = model.profile(j);
      List<Weight> weights =
          Arrays.stream(model.topAttributes(j, top))
              .mapToObj(a -> new Weight(attributes.get(a), finite(profile[a])))
              .toList();
      Double stable = stability.length > 0 ? finite(stability[j]) : null;
      atoms.add(
          new Atom(
              names.get(j),
              model.describe(j).toString(),
              finite(shares[j]),
              finite(usage[j]),
              stable,
              weights));
    }
    return atoms;
  }

  /** JSON has no NaN or infinity, so those become null. */
  private static @Nullable Double finite(double value) {
    return Double.isFinite(value) ? value : null;
  }
}
