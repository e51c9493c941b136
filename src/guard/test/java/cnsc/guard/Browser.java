package cnsc.guard;

import static org.junit.jupiter.api.Assumptions.abort;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.logging.Level;
import java.util.stream.Stream;
import org.openqa.selenium.By;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;

/** Headless Chromium, as it is installed on this machine. Nothing is downloaded. */
record Browser(ChromeDriver driver) implements AutoCloseable {
  private static final int HEIGHT = 900;

  /** Skips the calling tests, and says so, if the browser or its driver is not on the PATH. */
  static Browser start() {
    Optional<File> browser = onPath("chromium", "chromium-browser", "google-chrome");
    Optional<File> driver = onPath("chromedriver");
    if (browser.isEmpty() || driver.isEmpty()) {
      String reason = "Skipped the tests of the web pages: install Chromium and chromedriver.";
      System.out.println(reason);
      return abort(reason);
    }
    ChromeOptions options =
        new ChromeOptions()
            .setBinary(browser.get())
            .addArguments(
                "--headless=new", "--disable-dev-shm-usage", "--disable-component-update");
    if (System.getProperty("user.name").equals("root")) {
      // Chromium cannot start its sandbox as root, as in a container.
      options.addArguments("--no-sandbox");
    }
    options.setCapability(ChromeOptions.LOGGING_PREFS, Map.of(LogType.BROWSER, "ALL"));
    return new Browser(
        new ChromeDriver(
            new ChromeDriverService.Builder().usingDriverExecutable(driver.get()).build(),
            options));
  }

  private static Optional<File> onPath(String... names) {
    return Stream.of(System.getenv("PATH").split(File.pathSeparator))
        .flatMap(folder -> Stream.of(names).map(name -> Path.of(folder, name)))
        .filter(Files::isExecutable)
        .map(Path::toFile)
        .findFirst();
  }

  void open(Path page, int width) {
    driver.executeCdpCommand(
        "Emulation.setDeviceMetricsOverride",
        Map.of("width", width, "height", HEIGHT, "deviceScaleFactor", 1, "mobile", false));
    driver.get(page.toUri().toString());
  }

  List<WebElement> all(String selector) {
    return driver.findElements(By.cssSelector(selector));
  }

  WebElement first(String selector) {
    return driver.findElement(By.cssSelector(selector));
  }

  /** Evaluates a JavaScript expression for an array, in which all(selector) lists elements. */
  List<String> texts(String expression) {
    Object list =
        driver.executeScript(
            "const all = s => [...document.querySelectorAll(s)]; return " + expression);
    return ((List<?>) list).stream().map(String::valueOf).toList();
  }

  /** The console's warnings and errors since the last call. */
  List<String> complaints() {
    return driver.manage().logs().get(LogType.BROWSER).getAll().stream()
        .filter(entry -> entry.getLevel().intValue() >= Level.WARNING.intValue())
        .map(LogEntry::getMessage)
        .toList();
  }

  @Override
  public void close() {
    driver.quit();
  }
}
