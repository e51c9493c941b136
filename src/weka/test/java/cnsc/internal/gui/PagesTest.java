package cnsc.internal.gui;

import static org.assertj.core.api.Assertions.assertThat;

import cnsc.Cnsc;
import cnsc.Model;
import cnsc.Options;
import cnsc.Rows;
import cnsc.internal.picture.SharesChart;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.jfree.chart.JFreeChart;
import org.jfree.chart.plot.CategoryPlot;
import org.jfree.chart.plot.CombinedRangeCategoryPlot;
import org.junit.jupiter.api.Test;

class PagesTest {
  @Test
  void sharesAreGroupedByClassThenSortedByTheLeadingAtomAndItsShare() {
    Model model =
        Cnsc.fit(
            Rows.of(new double[][] {{1, 0, 0}, {0, 1, 1}, {2, 1, 1}}),
            Options.builder().atoms(2).build());
    SharesChart chart = new SharesChart(model, 5);
    chart.add("b", "1", new double[] {0.5, 0.5});
    chart.add("a", "2", new double[] {0.1, 0.9});
    chart.add("a", "3", new double[] {0.6, 0.4});
    chart.add("a", "4", new double[] {0.3, 0.7});
    chart.add("a", "5", new double[] {0.8, 0.2});
    assertThat(rowsByGroup(chart.sortedChart())).containsExactly("a[5, 3, 2, 4]", "b[1]");
    assertThat(rowsByGroup(chart.chart())).containsExactly("[1, 2, 3, 4, 5]");
  }

  @Test
  void aResultIsMarkedAsOldOnlyWhileItsInputsDiffer() {
    AtomicInteger input = new AtomicInteger();
    TaskPage page =
        new TaskPage(new TaskPage.Words("Start", "", "", "old"), input::get) {
          @Override
          void run() {}
        };
    page.refresh(true);
    assertThat(page.oldMark.isVisible()).as("without a result").isFalse();
    page.start.doClick(0);
    for (int value : new int[] {0, 1, 0}) {
      input.set(value);
      page.refresh(true);
      assertThat(page.oldMark.isVisible()).isEqualTo(value != 0);
    }
  }

  private static List<String> rowsByGroup(JFreeChart chart) {
    List<?> groups = ((CombinedRangeCategoryPlot) chart.getPlot()).getSubplots();
    return groups.stream()
        .map(CategoryPlot.class::cast)
        .map(plot -> plot.getDomainAxis().getLabel() + plot.getCategories())
        .toList();
  }
}
