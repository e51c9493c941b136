package cnsc.guard;

import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import cnsc.Cnsc;
import cnsc.Options;
import cnsc.Rows;
import cnsc.spark.CNSC;
import cnsc.spark.CNSCModel;
import elki.utilities.optionhandling.Parameterizer;
import elki.utilities.optionhandling.parameterization.TrackParameters;
import elki.utilities.optionhandling.parameterization.TrackedParameter;
import elki.utilities.optionhandling.parameterization.UnParameterization;
import elki.utilities.optionhandling.parameters.Parameter;
import java.io.IOException;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.apache.spark.ml.param.Param;
import org.apache.spark.ml.param.Params;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import weka.core.Option;
import weka.core.OptionHandler;
import weka.core.Utils;

/**
 * Whatever a release offered is still there. Each run writes today's lists to {@code
 * target/surface}: to record release N, copy that folder to {@code test/resources/released/N}.
 */
class ReleasedSurfaceTest {
  private static final Path RELEASES = Project.GUARD.resolve("test/resources/released");
  private static final Path TODAY = Project.GUARD.resolve("target/surface");

  @Test
  void javaApi() throws IOException {
    write("java.txt", JavaApi.promised().collect(toSet()));
    requireKept("java.txt", JavaApi.offered().collect(toSet()));
  }

  @Test
  void commandLine() throws Exception {
    check("command-line.txt", CommandTree::describe);
  }

  @Test
  void wekaOptions() throws Exception {
    check(
        "weka.txt",
        facts -> {
          for (Class<? extends OptionHandler> scheme : implementations(OptionHandler.class)) {
            describeScheme(scheme, facts);
          }
        });
  }

  @Test
  void elkiParameters() throws Exception {
    check(
        "elki.txt",
        facts -> {
          for (Class<? extends Parameterizer> par : implementations(Parameterizer.class)) {
            describeParameters(par, facts);
          }
        });
  }

  @Test
  void sparkParams(@TempDir Path folder) throws Exception {
    Path model = folder.resolve("model");
    Cnsc.fit(Rows.of(new double[][] {{1, 2}, {2, 1}}), Options.builder().atoms(1).build())
        .save(model);
    check(
        "spark.txt",
        facts -> {
          describeParams(new CNSC(), facts);
          describeParams(CNSCModel.fromFile(model), facts);
        });
  }

  private static void describeScheme(Class<? extends OptionHandler> scheme, Facts facts)
      throws Exception {
    OptionHandler fresh = create(scheme);
    for (Option option : Collections.list(fresh.listOptions())) {
      String flag = option.name().replaceFirst("^-", ""); // Some of Weka's own have the hyphen.
      String name = scheme.getName() + " -" + flag;
      if (option.numArguments() == 0) {
        facts.addOption(name, Utils.getFlag(flag, fresh.getOptions()));
      } else {
        facts.addOption(name, Utils.getOption(flag, fresh.getOptions()));
        facts.addWords(name, word -> create(scheme).setOptions(new String[] {"-" + flag, word}));
      }
    }
  }

  private static void describeParameters(Class<? extends Parameterizer> par, Facts facts)
      throws Exception {
    TrackParameters config = new TrackParameters(new UnParameterization());
    create(par).configure(config);
    for (TrackedParameter tracked : config.getAllParameters()) {
      Parameter<?> parameter = tracked.getParameter();
      String name = par.getNestHost().getName() + " -" + parameter.getOptionID().getName();
      facts.addOption(
          name, parameter.hasDefaultValue() ? parameter.getDefaultValueAsString() : null);
      facts.addWords(name, parameter::setValue);
    }
  }

  private static void describeParams(Params stage, Facts facts) {
    for (Param<?> param : stage.params()) {
      String name = stage.getClass().getName() + " " + param.name();
      facts.addOption(name, stage.hasDefault(param) ? stage.getDefault(param).get() : null);
      if (stage instanceof CNSC) {
        facts.addWords(name, word -> new CNSC().setOption(param.name(), word));
      }
    }
  }

  private static <T> List<Class<? extends T>> implementations(Class<T> role) {
    return JavaApi.types().stream()
        .filter(type -> role.isAssignableFrom(type) && !Modifier.isAbstract(type.getModifiers()))
        .<Class<? extends T>>map(type -> type.asSubclass(role))
        .toList();
  }

  private static <T> T create(Class<T> type) throws ReflectiveOperationException {
    return type.getConstructor().newInstance();
  }

  private interface Host {
    void describe(Facts facts) throws Exception;
  }

  private static void check(String list, Host host) throws Exception {
    Facts facts = new Facts(released(list));
    host.describe(facts);
    write(list, facts.lines());
    requireKept(list, facts.lines());
  }

  private static void write(String list, Set<String> facts) throws IOException {
    Files.write(Files.createDirectories(TODAY).resolve(list), new TreeSet<>(facts));
  }

  private static void requireKept(String list, Set<String> today) {
    assertThat(released(list)).as("the released %s", list).isNotEmpty();
    List<String> gone = released(list).filter(fact -> !today.contains(fact)).distinct().toList();
    assertThat(gone)
        .withFailMessage(
            "Users rely on these released facts, so restore them (today's are in %s):%n%s",
            Project.ROOT.relativize(TODAY.resolve(list)), String.join("\n", gone))
        .isEmpty();
  }

  private static Stream<String> released(String list) {
    return Project.list(RELEASES).stream()
        .filter(Files::isDirectory)
        .flatMap(release -> Project.lines(release.resolve(list)).stream());
  }
}
