package cnsc.guard;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The checkout, and the classes that its modules have compiled. */
final class Project {
  static final Path ROOT = Path.of(System.getProperty("cnsc.root"));
  static final Path GUARD = ROOT.resolve("src/guard");

  /** Each of our classes, with the name of its module's folder. */
  static final Map<JavaClass, String> MODULE_OF = importClasses();

  private Project() {}

  /** The entries of a folder, or none if there is no such folder. */
  static List<Path> list(Path folder) {
    if (!Files.isDirectory(folder)) {
      return List.of();
    }
    try (Stream<Path> entries = Files.list(folder)) {
      return entries.sorted().toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** A file's lines, without blank ones and those that start with #. */
  static List<String> lines(Path file) {
    try {
      return Files.readAllLines(file).stream()
          .filter(line -> !line.isBlank() && !line.startsWith("#"))
          .toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Map<JavaClass, String> importClasses() {
    Map<JavaClass, String> modules = new HashMap<>();
    for (Path module : list(ROOT.resolve("src"))) {
      Path classes = module.resolve("target/classes");
      if (Files.exists(module.resolve("pom.xml")) && Files.exists(classes)) {
        for (JavaClass type : new ClassFileImporter().importPath(classes)) {
          modules.put(type, module.getFileName().toString());
        }
      }
    }
    return modules;
  }
}
