package cnsc.guard;

import static com.tngtech.archunit.base.DescribedPredicate.describe;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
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
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Which package may use which. */
class StructureTest {
  private static final Path ROOT = Path.of(System.getProperty("cnsc.root"));
  private static final Set<String> OPEN_TO_HOSTS = Set.of("cnsc", "cnsc.spi");
  private static final JavaClasses CORE = classesOf(List.of("core"));

  @Test
  void hostsUseOnlyTheOpenPackagesOfTheCore() throws IOException {
    List<String> hosts = modules().stream().filter(m -> !m.matches("core|bench")).toList();
    noClasses()
        .should()
        .dependOnClassesThat(
            describe(
                "are in the core but outside " + OPEN_TO_HOSTS,
                (JavaClass type) ->
                    CORE.contain(type.getBaseComponentType().getName())
                        && !OPEN_TO_HOSTS.contains(type.getPackageName())))
        .check(classesOf(hosts));
  }

  @Test
  void examplesUseOnlyTheOpenPackagesOfTheCore() throws IOException {
    String[] closed =
        CORE.stream()
            .map(JavaClass::getPackageName)
            .filter(name -> !OPEN_TO_HOSTS.contains(name))
            .distinct()
            .toArray(String[]::new);
    try (Stream<Path> files = Files.list(ROOT.resolve("examples"))) {
      assertThat(files.filter(file -> file.toString().endsWith(".java")))
          .isNotEmpty()
          .allSatisfy(file -> assertThat(file).content().doesNotContain(closed));
    }
  }

  /** The API calls the inner packages, which may in turn use its enums and records. */
  @Test
  void packagesFormNoCycle() throws IOException {
    DescribedPredicate<JavaClass> apiValue =
        describe(
            "a value type of the API",
            type ->
                type.getPackageName().equals("cnsc")
                    && (type.getBaseComponentType().isEnum()
                        || type.getBaseComponentType().isRecord()));
    slices()
        .matching("(**)")
        .should()
        .beFreeOfCycles()
        .ignoreDependency(resideInAPackage("cnsc.internal.."), apiValue)
        .check(classesOf(modules()));
  }

  @Test
  void theCommandLineDoesNotDependOnTheWekaHost() {
    assertThat(ROOT.resolve("src/cli/pom.xml")).content().doesNotContain(">cnsc-weka<");
  }

  private static List<String> modules() throws IOException {
    try (Stream<Path> folders = Files.list(ROOT.resolve("src"))) {
      return folders.map(folder -> folder.getFileName().toString()).toList();
    }
  }

  private static JavaClasses classesOf(List<String> modules) {
    return new ClassFileImporter()
        .importPaths(
            modules.stream()
                .map(module -> ROOT.resolve("src/" + module + "/target/classes"))
                .filter(Files::exists)
                .toList());
  }
}
