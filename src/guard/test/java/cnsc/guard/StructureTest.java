package cnsc.guard;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Which package may use which. The breaches that are left are listed, and may only get fewer. */
class StructureTest {
  private static final Path LIST = Path.of("src/guard/test/resources/breaches.txt");
  private static final Set<String> NOT_HOSTS = Set.of("core", "bench");
  private static final Set<String> OPEN_TO_HOSTS = Set.of("cnsc", "cnsc.internal.host");
  private static final Pattern IMPORT = Pattern.compile("import (?:static )?([a-z\\d.]+\\.\\w+)");
  private static final String RULES =
      """
      inner: hosts and examples use only cnsc and cnsc.internal.host of the core
      cycle: no package depends on itself through others
      weka: the command line does not depend on the Weka host\
      """;

  /** Each breach, written as in the list, and one use that causes it. */
  private static final Map<String, String> BREACHES = new TreeMap<>();

  private record Type(String module, String pack, String name) {}

  private record Use(Type from, Type to) {
    void breaches(String rule) {
      BREACHES.putIfAbsent(
          rule + ": " + from.pack + " -> " + to.pack, from.name + " uses " + to.name);
    }
  }

  @BeforeAll
  static void findBreaches() throws IOException {
    List<Use> uses = uses();
    Map<String, Set<String>> graph =
        uses.stream()
            .collect(groupingBy(use -> use.from.pack, mapping(use -> use.to.pack, toSet())));
    for (Use use : uses) {
      if (!NOT_HOSTS.contains(use.from.module)
          && use.to.module.equals("core")
          && !OPEN_TO_HOSTS.contains(use.to.pack)) {
        use.breaches("inner");
      }
      if (!use.from.pack.equals(use.to.pack)
          && reachable(use.to.pack, graph).contains(use.from.pack)) {
        use.breaches("cycle");
      }
      if (use.from.module.equals("cli") && use.to.module.equals("weka")) {
        use.breaches("weka");
      }
    }
    if (Files.readString(Project.ROOT.resolve("src/cli/pom.xml")).contains(">cnsc-weka<")) {
      BREACHES.put("weka: cnsc-cli -> cnsc-weka", "src/cli/pom.xml");
    }
  }

  @Test
  void noBreachIsNew() {
    List<String> listed = Project.lines(Project.ROOT.resolve(LIST));
    List<String> added =
        BREACHES.keySet().stream()
            .filter(breach -> !listed.contains(breach))
            .map(breach -> breach + " (" + BREACHES.get(breach) + ")")
            .toList();
    assertThat(added)
        .withFailMessage(
            "Remove these dependencies:%n%s%n%nThe rules are:%n%s", String.join("\n", added), RULES)
        .isEmpty();
  }

  @Test
  void everyListedBreachStillExists() {
    List<String> mended = new ArrayList<>(Project.lines(Project.ROOT.resolve(LIST)));
    mended.removeAll(BREACHES.keySet());
    assertThat(mended)
        .withFailMessage(
            "These breaches are mended, so remove their lines from %s:%n%s",
            LIST, String.join("\n", mended))
        .isEmpty();
  }

  /** Imports count beside bytecode, which hides the constants that the compiler has inlined. */
  private static List<Use> uses() {
    Map<String, Type> ours = new HashMap<>();
    Project.MODULE_OF.forEach(
        (type, module) ->
            ours.put(type.getName(), new Type(module, type.getPackageName(), type.getName())));
    List<Use> uses = new ArrayList<>();
    for (JavaClass type : Project.MODULE_OF.keySet()) {
      Type from = ours.get(type.getName());
      String source =
          "src/%s/main/java/%s.java".formatted(from.module, from.name.replace('.', '/'));
      Stream.concat(
              imports(Project.ROOT.resolve(source)),
              type.getDirectDependenciesFromSelf().stream()
                  .map(dependency -> dependency.getTargetClass().getBaseComponentType().getName()))
          .filter(ours::containsKey)
          .forEach(name -> uses.add(new Use(from, ours.get(name))));
    }
    for (Path file : Project.list(Project.ROOT.resolve("examples"))) {
      Type from = new Type("examples", "examples", file.getFileName().toString());
      imports(file)
          .filter(ours::containsKey)
          .forEach(name -> uses.add(new Use(from, ours.get(name))));
    }
    return uses;
  }

  /** The top-level classes that a file imports from, if it is a Java source. */
  private static Stream<String> imports(Path file) {
    if (!file.toString().endsWith(".java") || !Files.exists(file)) {
      return Stream.empty();
    }
    return Project.lines(file).stream()
        .map(IMPORT::matcher)
        .filter(Matcher::lookingAt)
        .map(match -> match.group(1));
  }

  private static Set<String> reachable(String start, Map<String, Set<String>> graph) {
    Set<String> seen = new HashSet<>();
    Deque<String> waiting = new ArrayDeque<>(List.of(start));
    while (!waiting.isEmpty()) {
      graph.getOrDefault(waiting.pop(), Set.of()).stream().filter(seen::add).forEach(waiting::push);
    }
    return seen;
  }
}
