package cnsc.internal.fit;

import cnsc.Iteration;
import cnsc.internal.descent.Codes;
import cnsc.internal.descent.Listener;
import cnsc.internal.descent.Loop;
import cnsc.internal.descent.Method;
import cnsc.internal.descent.Schedule;
import cnsc.internal.descent.TrainingRows;
import cnsc.internal.linalg.Pairing;
import cnsc.internal.linalg.Vectors;
import cnsc.internal.linalg.Workers;
import cnsc.internal.loss.Code;
import cnsc.internal.loss.Dictionary;
import cnsc.internal.loss.Prior;
import cnsc.internal.options.Settings;
import cnsc.internal.prepare.Survey;
import cnsc.internal.report.Report;
import cnsc.internal.report.TableTraits;
import cnsc.internal.report.Warnings;
import cnsc.internal.store.FittedModel;
import cnsc.spi.Setting;
import cnsc.spi.Table;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.StatUtils;

/**
 * The one fit, for each group of the rows apart. The groups share one scale, so their atoms form
 * one dictionary, in which they stand group by group.
 *
 * @param groups each atom's group
 * @param withoutFolds for each fold, the atoms of the rows outside it, in the places of their
 *     matches
 */
public record GroupFit(FittedModel model, int[] groups, List<Dictionary> withoutFolds) {
  /** Further atoms split a group's probability into pieces that a tree must add up again. */
  private static final int USUAL_ATOMS = 3;

  /** An atom of fewer rows would be little more than one of them. */
  private static final int ROWS_PER_ATOM = 5;

  /** A fold's atoms only share out its rows' probabilities, for which rough ones do. */
  private static final int FOLD_ITERATIONS = 12;

  /**
   * Fits the rows that have a group.
   *
   * @param byGroup each group's rows, which may be none
   * @param folds each row's fold, from 0
   */
  public static GroupFit of(Table table, int[][] byGroup, int[] folds, Settings options) {
    int most = options.has(Setting.ATOMS) ? options.get(Setting.ATOMS) : USUAL_ATOMS;
    Sample sample = Sample.whole(table);
    Settings settings = Methods.resolve(options.with(Setting.ATOMS, most), Given.NOTHING, sample);
    Survey survey = sample.surveyForFit(settings);
    Request request = Request.of(table, survey, settings, Given.NOTHING, true);
    Method method = request.method();
    int[] present = IntStream.range(0, byGroup.length).filter(g -> byGroup[g].length > 0).toArray();
    try (Workers workers = new Workers(request.threads())) {
      TrainingRows rows = sample.prepare(survey, request.preparation(), method, workers);
      List<Part> fitted = new ArrayList<>();
      workers.sideBySide(
          present.length,
          (p, inner) -> {
            int[] own = byGroup[present[p]];
            int atoms =
                options.has(Setting.ATOMS)
                    ? Math.min(most, own.length)
                    : Math.max(1, Math.min(most, own.length / ROWS_PER_ATOM));
            return Part.of(
                rows, own, folds, method.withAtoms(atoms), new Loop(Listener.NONE, null, inner));
          },
          fitted::add);
      Part[] parts = fitted.toArray(Part[]::new);
      Dictionary empty = rows.dictionary(method, new float[0][]);
      Dictionary dictionary =
          joined(empty, Arrays.stream(parts).map(part -> part.codes.dictionary()).toList());
      int[] groups =
          IntStream.range(0, parts.length)
              .flatMap(
                  p -> IntStream.range(0, parts[p].codes.dictionary().size()).map(j -> present[p]))
              .toArray();
      Code[] codes = codesOnOwnAtoms(parts, table.size());
      return new GroupFit(
          request
              .model(
                  dictionary,
                  TableTraits.of(table, dictionary, i -> codes[i], dictionary.size()),
                  report(parts, rows.count()))
              .withOption(Setting.ATOMS.name(), String.valueOf(most)),
          groups,
          IntStream.range(0, parts[0].withoutFolds.size())
              .mapToObj(
                  f ->
                      joined(
                          empty,
                          Arrays.stream(parts).map(part -> part.withoutFolds.get(f)).toList()))
              .toList());
    }
  }

  /** One group's fit. */
  private record Part(int[] rows, Codes codes, Report report, List<Dictionary> withoutFolds) {
    static Part of(TrainingRows all, int[] own, int[] folds, Method method, Loop loop) {
      Schedule schedule = Schedule.of(all.chosen(own), method, loop);
      Trainer.Steps steps = Trainer.Steps.of(schedule, new float[0][]);
      Codes codes = steps.codes().withoutUnusedAtoms(schedule).sorted();
      Dictionary whole = codes.dictionary();
      Method brief = method.withAtoms(whole.size()).briefly(FOLD_ITERATIONS);
      List<Dictionary> withoutFolds = new ArrayList<>();
      for (int f = 0; f <= Arrays.stream(folds).max().orElse(0); f++) {
        int fold = f;
        int[] rest = Arrays.stream(own).filter(i -> folds[i] != fold).toArray();
        // A fold's atoms start afresh. From the whole group's they would remember the fold's rows.
        withoutFolds.add(
            rest.length == 0 || rest.length == own.length
                ? whole
                : inPlaceOf(
                    whole, Schedule.of(all.chosen(rest), brief, loop).atomsFrom(0).atoms()));
      }
      Warnings.Checks none = new Warnings.Checks(false, false, Double.NaN);
      return new Part(
          own,
          codes,
          Reports.of(schedule, steps.polished(), codes, codes.totals(), own.length, none),
          withoutFolds);
    }
  }

  /** The dictionary with each atom replaced by its match among as many others. */
  private static Dictionary inPlaceOf(Dictionary whole, float[][] others) {
    double[][] costs = new double[others.length][whole.size()];
    for (int j = 0; j < others.length; j++) {
      float[] other = others[j];
      Arrays.setAll(costs[j], l -> -Vectors.dot(other, whole.atoms()[l]));
    }
    return whole.withAtoms(
        Arrays.stream(Pairing.of(costs)).mapToObj(j -> others[j]).toArray(float[][]::new));
  }

  private static Dictionary joined(Dictionary empty, List<Dictionary> parts) {
    return empty
        .withAtoms(
            parts.stream().flatMap(part -> Arrays.stream(part.atoms())).toArray(float[][]::new))
        .withPrior(
            Prior.joined(
                parts.stream().map(part -> Objects.requireNonNull(part.prior())).toList()));
  }

  /** Each row's code on its own group's atoms, which have their places in the whole dictionary. */
  private static Code[] codesOnOwnAtoms(Part[] parts, int rows) {
    Code[] codes = new Code[rows];
    int first = 0;
    for (Part part : parts) {
      int[] places = IntStream.range(first, first + part.codes.dictionary().size()).toArray();
      IntStream.range(0, part.rows.length)
          .forEach(t -> codes[part.rows[t]] = part.codes.codes()[t].renumbered(places));
      first += places.length;
    }
    return codes;
  }

  /** The figures of each row on its own group's atoms, with the ending of the largest group. */
  private static Report report(Part[] parts, long rows) {
    double energy = Arrays.stream(parts).mapToDouble(part -> part.codes.totals().energy()).sum();
    double error =
        Arrays.stream(parts)
            .mapToDouble(part -> part.codes.totals().energy() * part.report.loss())
            .sum();
    Function<Function<Report, double[]>, double[]> ofAllRows =
        figures ->
            Arrays.stream(parts)
                .flatMapToDouble(
                    part ->
                        Arrays.stream(figures.apply(part.report))
                            .map(share -> share * part.rows.length / rows))
                .toArray();
    double[] usage = ofAllRows.apply(Report::usage);
    Report largest =
        Collections.max(List.of(parts), Comparator.comparingInt(part -> part.rows.length)).report;
    return new Report(
        rows,
        energy > 0 ? error / energy : 0,
        StatUtils.mean(usage),
        ofAllRows.apply(Report::shares),
        usage,
        new double[0],
        largest.compression(),
        largest.ending() + " in the largest class",
        history(parts, energy),
        List.of(),
        List.of());
  }

  /** The groups' losses side by side, where one that has stopped keeps its last. */
  private static List<Iteration> history(Part[] parts, double energy) {
    int longest =
        Arrays.stream(parts).mapToInt(part -> part.report.history().size()).max().orElse(0);
    List<Iteration> history = new ArrayList<>();
    for (int t = 0; t < longest; t++) {
      double error = 0;
      boolean estimate = false;
      for (Part part : parts) {
        List<Iteration> own = part.report.history();
        Iteration step = t < own.size() ? own.get(t) : new Iteration(part.report.loss(), false);
        error += part.codes.totals().energy() * step.loss();
        estimate |= step.estimate();
      }
      history.add(new Iteration(energy > 0 ? error / energy : 0, estimate));
    }
    return history;
  }
}
