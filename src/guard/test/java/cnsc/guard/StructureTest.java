package cnsc.guard;

import static com.tngtech.archunit.base.DescribedPredicate.describe;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Which package may use which. */
class StructureTest {
  private static final Path ROOT = Path.of(System.getProperty("cnsc.root"));
  private static final Set<String> OPEN_TO_HOSTS = Set.of("cnsc", "cnsc.spi", "cnsc.spi.guess");

  @Test
  void hostsUseOnlyTheOpenPackagesOfTheCore() throws IOException {
    JavaClasses core = classesOf(List.of("core"));
    List<String> hosts = modules().stream().filter(m -> !m.matches("core|bench")).toList();
    noClasses()
        .should()
        .dependOnClassesThat(
            describe(
                "are in the core but outside " + OPEN_TO_HOSTS,
                (JavaClass type) ->
                    core.contain(type.getBaseComponentType().getName())
                        && !OPEN_TO_HOSTS.contains(type.getPackageName())))
        .check(classesOf(hosts));
  }

  /** Sources also show what class files hide: a constant that the compiler has copied in. */
  @Test
  void noSourceOfAHostOrAnExampleNamesAnInnerPackageOfTheCore() throws IOException {
    String[] closed =
        classesOf(List.of("core")).stream()
            .map(JavaClass::getPackageName)
            .filter(name -> !OPEN_TO_HOSTS.contains(name))
            .map(name -> name + ".")
            .distinct()
            .toArray(String[]::new);
    List<Path> files = new ArrayList<>(sources(ROOT.resolve("examples")));
    for (String module : modules()) {
      if (!module.matches("core|bench")) {
        files.addAll(sources(sourceFolder(module)));
      }
    }
    assertThat(files).allSatisfy(file -> assertThat(file).content().doesNotContain(closed));
  }

  /** The API calls the inner packages, which may in turn use its enums, records and Schema. */
  @Test
  void packagesFormNoCycle() throws IOException {
    DescribedPredicate<JavaClass> apiValue =
        describe(
            "a value type of the API",
            type ->
                type.getPackageName().equals("cnsc")
                    && (type.getBaseComponentType().isEnum()
                        || type.getBaseComponentType().isRecord()
                        || type.getName().equals("cnsc.Description$Trait")
                        || type.getName().equals("cnsc.Schema")));
    slices()
        .matching("(**)")
        .should()
        .beFreeOfCycles()
        .ignoreDependency(resideInAnyPackage("cnsc.internal..", "cnsc.spi.."), apiValue)
        .check(classesOf(modules()));
  }

  @Test
  void noCircleOfFilesJoinsTheApiAndTheInside() throws IOException {
    Map<String, Set<String>> uses = filesUsedBy(classesOf(List.of("core")));
    List<String> circles = new ArrayList<>();
    for (String api : uses.keySet().stream().filter(StructureTest::isApi).toList()) {
      routesFrom(api, uses)
          .forEach(
              (file, route) -> {
                if (!isApi(file) && uses.get(file).contains(api)) {
                  circles.add(route + " -> " + api);
                }
              });
    }
    assertThat(circles).isEmpty();
  }

  @Test
  void nothingBelowTheChoiceOfTheMethodReadsTheOptions() throws IOException {
    noClasses()
        .that()
        .resideInAPackage("cnsc.internal..")
        .and()
        .resideOutsideOfPackages("..options..", "..fit..", "..task..")
        .should()
        .dependOnClassesThat()
        .haveFullyQualifiedName("cnsc.internal.options.Settings")
        .check(classesOf(List.of("core")));
  }

  @Test
  void noLossUsesAnother() throws IOException {
    slices()
        .matching("cnsc.internal.loss.(*)..")
        .should()
        .notDependOnEachOther()
        .check(classesOf(List.of("core")));
  }

  @Test
  void theReadersOfFilesDoNotKnowPicocli() throws IOException {
    noClasses()
        .should()
        .dependOnClassesThat(resideInAnyPackage("picocli.."))
        .check(classesOf(List.of("files")));
    assertThat(ROOT.resolve("src/files/pom.xml")).content().doesNotContain("picocli");
  }

  @Test
  void theCommandLineDoesNotDependOnTheWekaHost() {
    assertThat(ROOT.resolve("src/cli/pom.xml")).content().doesNotContain(">cnsc-weka<");
  }

  private static boolean isApi(String file) {
    return file.matches("cnsc\\.\\w+");
  }

  /** For each file, named by its outermost class, those among the classes that it uses. */
  private static Map<String, Set<String>> filesUsedBy(JavaClasses classes) {
    Map<String, Set<String>> uses = new TreeMap<>();
    for (JavaClass type : classes) {
      Set<String> used = uses.computeIfAbsent(fileOf(type), file -> new TreeSet<>());
      type.getDirectDependenciesFromSelf().stream()
          .map(dependency -> fileOf(dependency.getTargetClass()))
          .filter(classes::contain)
          .forEach(used::add);
    }
    return uses;
  }

  private static String fileOf(JavaClass type) {
    return type.getBaseComponentType().getName().replaceFirst("\\$.*", "");
  }

  /** The shortest chain of uses to each file that the first one reaches. */
  private static Map<String, String> routesFrom(String first, Map<String, Set<String>> uses) {
    Map<String, String> routes = new HashMap<>(Map.of(first, first));
    Deque<String> waiting = new ArrayDeque<>(List.of(first));
    while (!waiting.isEmpty()) {
      String file = waiting.remove();
      for (String used : uses.get(file)) {
        if (routes.putIfAbsent(used, routes.get(file) + " -> " + used) == null) {
          waiting.add(used);
        }
      }
    }
    return routes;
  }

  /** All modules but this one, which has only tests. */
  private static List<String> modules() throws IOException {
    try (Stream<Path> folders = Files.list(ROOT.resolve("src"))) {
      return folders
          .map(folder -> folder.getFileName().toString())
          .filter(module -> !module.equals("guard"))
          .toList();
    }
  }

  private static Path sourceFolder(String module) {
    return ROOT.resolve("src/" + module + "/main/java");
  }

  private static List<Path> sources(Path folder) throws IOException {
    try (Stream<Path> files = Files.walk(folder)) {
      List<Path> sources =
          files.filter(file -> file.toString().matches(".*(?<!-info)\\.java")).toList();
      assertThat(sources).as("the sources in " + folder).isNotEmpty();
      return sources;
    }
  }

  /** Fails unless every source of the modules has been compiled, as a rule would pass over it. */
  private static JavaClasses classesOf(List<String> modules) throws IOException {
    List<Path> folders = new ArrayList<>();
    for (String module : modules) {
      Path classes = ROOT.resolve("src/" + module + "/target/classes");
      for (Path source : sources(sourceFolder(module))) {
        String name = sourceFolder(module).relativize(source).toString();
        assertThat(classes.resolve(name.replaceFirst("java$", "class")))
            .as("the class of %s; build the module %s first", name, module)
            .exists();
      }
      folders.add(classes);
    }
    return new ClassFileImporter().importPaths(folders);
  }
}
