package cnsc.internal.weka;

import static org.assertj.core.api.Assertions.assertThat;

import cnsc.Cnsc;
import cnsc.Model;
import cnsc.Options;
import cnsc.Rows;
import cnsc.internal.page.ModelPage;
import cnsc.internal.page.PageData;
import java.io.StringReader;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import weka.core.Environment;
import weka.core.Instances;

/** The page that the tab saves. */
class WebPageTest {
  @Test
  void itHasEachRowWithItsClassAsText(@TempDir Path folder) throws Exception {
    Instances data =
        new Instances(
            new StringReader(
                """
                @relation r-weka.filters.AllFilter
                @attribute a numeric
                @attribute b numeric
                @attribute class {<u>,v}
                @data
                1,0,<u>
                2,0,<u>
                0,1,v
                0,3,v
                """));
    data.setClassIndex(2);
    Model model =
        Cnsc.fit(
            Rows.of(new double[][] {{1, 0}, {0, 1}, {0, 3}}), Options.builder().atoms(2).build());
    Path file = folder.resolve("page.html");
    CodedData coded = CodedData.of(model, new FilterJob(Map.of(), new Environment()), data);
    PageData rows = coded.names().forPage(coded.selection(), true);
    ModelPage.save(model, "", Optional.empty(), Optional.of(rows), file);
    assertThat(file)
        .content()
        .contains(
            "<h1>r: 2 atoms",
            "row 2</th><td class=\"label\">&lt;u&gt;",
            "row 4</th><td class=\"label\">v")
        .doesNotContain("<u>");
  }
}
