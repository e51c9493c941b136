package cnsc.internal.fit;

import cnsc.Description;
import cnsc.internal.descent.Codes;
import cnsc.internal.descent.Descent;
import cnsc.internal.descent.Method;
import cnsc.internal.descent.Passes;
import cnsc.internal.descent.Schedule;
import cnsc.internal.descent.Starts;
import cnsc.internal.loss.Totals;
import cnsc.internal.report.Report;
import cnsc.internal.report.TableTraits;
import cnsc.internal.report.Warnings;
import cnsc.spi.Message;
import cnsc.spi.Setting;
import cnsc.spi.Table;
import java.util.ArrayList;
import java.util.List;

/** Gathers what a model says about its fit. */
public final class Reports {
  private Reports() {}

  /**
   * How a descent went.
   *
   * @param totals where the atoms' shares and usage come from
   * @param rows the number of rows that the model has seen
   */
  public static Report of(
      Schedule schedule,
      Descent descent,
      Codes codes,
      Totals totals,
      long rows,
      Warnings.Checks checks) {
    Method method = schedule.method();
    int iterations = descent.history().size();
    // A descent that is unsettled with iterations to spare was stopped by the limit on passes.
    boolean inPasses = schedule.rows().source() != null;
    boolean spent = !descent.settled() && (!inPasses || iterations >= method.iterations());
    List<Message> warnings = new ArrayList<>(Warnings.of(codes.dictionary(), totals, checks));
    if (!descent.settled() && method.tolerance() > 0) {
      warnings.add(
          spent
              ? Message.format(
                  "The fit reached its limit of %s iterations while the loss was still falling:"
                      + " raise %s.",
                  method.iterations(), Setting.ITERATIONS)
              : Message.format(
                  "The loss was still falling after %s passes over the data: raise %s.",
                  Passes.MOST, Setting.SAMPLE_ROWS));
    }
    String held =
        inPasses ? schedule.rows().prepared().block().size() + " rows in memory; on those, " : "";
    String ending = descent.settled() ? "the loss had stopped falling" : "the limit was reached";
    return new Report(
        rows,
        codes.loss(),
        totals.density(),
        totals.shares(),
        totals.usage(),
        new double[0],
        held + (iterations == 0 ? "none" : schedule.sketch().description()),
        ending,
        descent.history(),
        warnings,
        List.of());
  }

  /** What the atoms stand for in a table of the coded rows; nothing for other data. */
  public static List<Description> traits(Codes codes, Table rows) {
    return TableTraits.of(
        rows, codes.dictionary(), i -> codes.codes()[i], codes.dictionary().size());
  }

  /** A consensus is compared with all starts, and the best start with the others. */
  static double[] stability(Codes codes, Starts starts, Method method) {
    return Starts.stability(
        codes.dictionary().atoms(),
        method.wants(Method.Refinement.CONSENSUS) ? starts.ends() : starts.others());
  }
}
