package cnsc.internal.descent;

import cnsc.internal.linalg.Vectors;
import cnsc.internal.linalg.Workers;
import cnsc.internal.loss.Code;
import cnsc.internal.loss.CodedRows;
import cnsc.internal.loss.Dictionary;
import cnsc.internal.loss.EarlierRows;
import cnsc.internal.loss.Encoder;
import cnsc.internal.loss.Factors;
import cnsc.internal.loss.Prior;
import cnsc.internal.loss.Problem;
import cnsc.internal.loss.Totals;
import cnsc.spi.Source;
import java.util.Arrays;
import java.util.Objects;
import java.util.stream.IntStream;

/**
 * The last step of a fit: the exact codes of the training rows.
 *
 * @param dictionary with the prior that those codes show
 * @param codes those of the rows in memory, in the user's unit
 */
public record Codes(Dictionary dictionary, Code[] codes, Totals totals) {
  /** Encodes the rows in memory. The factors' own codes only save time. */
  public static Codes of(Schedule schedule, Factors factors) {
    TrainingRows rows = schedule.rows();
    Workers workers = schedule.loop().workers();
    Dictionary dictionary = schedule.withPrior(factors.dictionary());
    CodedRows coded =
        new Encoder(dictionary, workers.threads()).encodeBlock(rows.prepared(), factors, workers);
    Prior prior =
        Objects.requireNonNullElseGet(
            dictionary.prior(), () -> Prior.learn(dictionary, rows.prepared().block(), coded));
    return new Codes(
        dictionary.withPrior(prior.about(rows.weight(), rows.observedShares())),
        coded.codes(),
        coded.totals());
  }

  /** Drops the atoms that no row uses, unless that is all of them, and encodes the rows again. */
  public Codes withoutUnusedAtoms(Schedule schedule) {
    double[] usage = totals.usage();
    int[] used = IntStream.range(0, usage.length).filter(j -> usage[j] > 0).toArray();
    if (Math.max(1, used.length) == usage.length) {
      return this;
    }
    Dictionary fewer = dictionary.reordered(used.length > 0 ? used : new int[1]);
    return of(schedule, new Factors(fewer)).withoutUnusedAtoms(schedule);
  }

  /** With a prior that is also of the earlier rows of an update. */
  public Codes after(EarlierRows earlier, Schedule schedule) {
    // The mapping is brought to the final atoms, as the last that it saw may be an undone trial's.
    Workers workers = schedule.loop().workers();
    Problem problem =
        new Problem(
            schedule.rows().prepared(),
            new Factors(dictionary),
            schedule.method().solvers(),
            earlier,
            workers);
    dictionary.loss().earlier(earlier, workers).statistics(problem);
    Prior all =
        earlier
            .prior()
            .mapped(earlier.mapping())
            .about(earlier.weight() * schedule.rows().weightUnit(), earlier.prior().observed())
            .plus(Objects.requireNonNull(dictionary.prior()));
    return new Codes(dictionary.withPrior(all), codes, totals);
  }

  /** With the totals of all rows, if those in memory are a sample. */
  public Codes ofAllRows(Schedule schedule) {
    Source source = schedule.rows().source();
    int threads = schedule.loop().workers().threads();
    return source == null
        ? this
        : new Codes(
            dictionary, codes, Passes.measure(dictionary, schedule.rows(), source, threads));
  }

  /** With the atoms in the order of their shares of the fit. */
  public Codes sorted() {
    int[] order = Vectors.descendingOrder(totals.shares());
    int[] place = Vectors.inverse(order);
    return new Codes(
        dictionary.reordered(order),
        Arrays.stream(codes).map(code -> code.renumbered(place)).toArray(Code[]::new),
        totals.reordered(order));
  }

  /** The relative loss, with the penalty on the atoms. */
  public double loss() {
    return totals.energy() > 0
        ? totals.loss() + dictionary.constraint().atomPenalty(dictionary.atoms()) / totals.energy()
        : 0;
  }
}
