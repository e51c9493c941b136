package cnsc.guard;

import static cnsc.guard.SamplePages.MARKUP;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.openqa.selenium.WebElement;

/** The web pages in a browser, at the widths of a laptop and of a phone. */
class WebPagesIT {
  private static final int LAPTOP = 1280;
  private static final int PHONE = 390;

  /** The elements that reach out of the window. */
  private static final String OVERFLOWING =
      """
      all('body *').filter(e => {
        const box = e.getBoundingClientRect();
        return box.left < 0 || box.right > document.documentElement.clientWidth;
      }).concat(all('html, article').filter(e => e.scrollWidth > e.clientWidth))
        .map(e => e.outerHTML.slice(0, 200))
      """;

  /** "part colour" for each pair that the swatches, bars, dots and curves show. */
  private static final String COLOURS =
      """
      [...new Set([
        ...all('[data-part] i, .stack span').map(e => [e, getComputedStyle(e).backgroundColor]),
        ...all('circle').map(e => [e, getComputedStyle(e).fill]),
        ...all('[data-part] path').map(e => [e, getComputedStyle(e).stroke]),
      ].map(([e, colour]) => e.closest('[data-part]').dataset.part + ' ' + colour))]
      """;

  private static Browser browser;
  private static SamplePages pages;

  @BeforeAll
  static void start(@TempDir Path folder) throws IOException, InterruptedException {
    browser = Browser.start();
    pages = SamplePages.writtenIn(folder);
  }

  @AfterAll
  static void stop() {
    if (browser != null) {
      browser.close();
    }
  }

  static Stream<Arguments> pagesAndWidths() {
    return SamplePages.names().stream()
        .flatMap(name -> Stream.of(Arguments.of(name, LAPTOP), Arguments.of(name, PHONE)));
  }

  @ParameterizedTest
  @MethodSource("pagesAndWidths")
  void aPageFitsTheWindowAndRunsWithoutErrors(String name, int width) {
    browser.open(pages.page(name), width);

    assertThat(browser.all("article")).isNotEmpty();
    assertThat(browser.texts(OVERFLOWING)).isEmpty();
    assertThat(browser.complaints()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"cells", "refit", "spectra", "images", "table", "clusters"})
  void eachPartHasOneColourOfItsOwn(String name) {
    browser.open(pages.page(name), LAPTOP);

    List<String[]> pairs = browser.texts(COLOURS).stream().map(pair -> pair.split(" ", 2)).toList();
    assertThat(pairs).hasSameSizeAs(browser.all("article[data-part]"));
    assertThat(pairs).extracting(pair -> pair[0]).doesNotHaveDuplicates();
    assertThat(pairs).extracting(pair -> pair[1]).doesNotHaveDuplicates();
  }

  @ParameterizedTest
  @ValueSource(ints = {LAPTOP, PHONE})
  void aSampleIsFoundByItsNameWithItsAmount(int width) {
    browser.open(pages.page("refit"), width);
    assertThat(browser.all("#amounts tbody tr")).hasSize(SamplePages.SAMPLES);

    browser.first("#find").sendKeys("TUMOUR-183");

    List<WebElement> found = browser.all("#amounts tbody tr:not([hidden])");
    assertThat(found).singleElement().matches(row -> row.getText().startsWith("tumour-183"));
    int atom = SamplePages.PLANTED[183 % SamplePages.PLANTED.length] - 1;
    String amount = browser.first("tr:not([hidden]) td[data-part='" + atom + "']").getText();
    assertThat(Double.parseDouble(amount.replaceAll("S\\d+|,", "")))
        .isCloseTo(2830, withinPercentage(8));
  }

  @Test
  void aRefitSaysWhatItFoundAndListsTheRestInOneLine() {
    browser.open(pages.page("refit"), LAPTOP);

    int cards = browser.all("article").size();
    assertThat(browser.first("h1").getText())
        .isEqualTo("samples.csv: " + cards + " of 30 signatures were found");
    assertThat(browser.first("#unused").getText().split(", ")).hasSize(30 - cards);
    assertThat(browser.first("body").getText()).doesNotContain("0 iterations");
  }

  @Test
  void aHeadingSortsTheSamplesByTheirAmounts() {
    browser.open(pages.page("refit"), LAPTOP);

    browser.first("th[data-part='0']").click();

    assertThat(browser.texts("all('td[data-part=\"0\"]').map(cell => cell.lastChild.textContent)"))
        .map(amount -> -Double.parseDouble(amount.replace(",", "")))
        .hasSizeGreaterThan(30)
        .isSorted();
  }

  @Test
  void aSpectrumHasAnAxisAndNamedPeaks() {
    browser.open(pages.page("spectra"), PHONE);

    assertThat(browser.first(".unit").getText()).isEqualTo("nm");
    assertThat(browser.all("article"))
        .hasSize(4)
        .allMatch(card -> card.getText().matches("(?s).*\\b600\\b.*Highest at nm\\d+.*"));
  }

  @Test
  void onlyALitDotAnswersATap() {
    browser.open(pages.page("table"), PHONE);
    browser.first(".key button[data-mark]").click();
    String chosen = browser.first(".key button[data-mark] span").getText();

    browser.first(".map svg").click();

    assertThat(browser.all("circle.faded")).hasSize(160);
    assertThat(browser.all("circle.chosen:not(.faded)")).hasSize(1);
    assertThat(browser.first("#answer").getText()).contains("(" + chosen + "): atom");
  }

  @ParameterizedTest
  @ValueSource(strings = {"refit", "table", "classifier", "clusters"})
  void namesThatHoldMarkupStayText(String name) {
    browser.open(pages.page(name), LAPTOP);

    assertThat(browser.first("body").getText()).contains(MARKUP);
    assertThat(browser.all("u, [onerror]")).isEmpty();
  }

  @Test
  void rowsAreNamedOnlyOnRequest() {
    assertThat(pages.page("clusters")).content().doesNotContain("@example.org");
    assertThat(pages.page("table")).content().contains(">person239@example.org<");
  }
}
