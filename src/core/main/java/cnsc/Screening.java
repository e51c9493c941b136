package cnsc;

import cnsc.internal.fit.ChangedSource;
import cnsc.internal.guess.GapMark;
import cnsc.internal.guess.LoudAttributes;
import cnsc.internal.guess.TotalsRow;
import cnsc.internal.options.Settings;
import cnsc.internal.report.Note;
import cnsc.internal.store.FittedModel;
import cnsc.spi.Message;
import cnsc.spi.Setting;
import cnsc.spi.Source;
import cnsc.spi.Table;
import cnsc.spi.TableView;
import cnsc.spi.guess.IdRule;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The first step of every job: it sets aside the ids and a row of totals.
 *
 * @param all every row, without the ids
 */
record Screening(Rows all, Optional<TotalsRow.Found> totals) {
  /** Screens the rows of a job that predicts a class, or of any other. No image is totals. */
  static Screening of(Rows given, Settings settings, boolean predicts) {
    Rows rows = given.withoutIds(IdRule.of(settings.get(Setting.IDS), predicts));
    if (settings.get(Setting.TOTALS) == Guess.NONE || settings.get(Setting.PATCH) > 0) {
      return new Screening(rows, Optional.empty());
    }
    Source source = rows.source();
    return new Screening(
        rows,
        source == null
            ? TotalsRow.in(rows.table())
            : TotalsRow.in(source, settings.get(Setting.THREADS)));
  }

  /** The rows to learn from. */
  Rows rows() {
    Source source = all.source();
    if (totals.isEmpty()) {
      return all;
    }
    return source == null
        ? Rows.fromHost(TableView.chosen(all.table(), learned().toArray()))
        : Rows.fromHost(ChangedSource.without(source, totals.get().place()));
  }

  /** Of one value for each row in memory, those of the rows to learn from. */
  double[] learned(double[] values) {
    return learned().mapToDouble(i -> values[i]).toArray();
  }

  /** One value for each row in memory, with NaN for a row of totals. */
  double[] withoutTotals(double[] values) {
    double[] kept = values.clone();
    totals.ifPresent(found -> kept[(int) found.place()] = Double.NaN);
    return kept;
  }

  private IntStream learned() {
    long place = totals.map(TotalsRow.Found::place).orElse(-1L);
    return IntStream.range(0, all.table().size()).filter(i -> i != place);
  }

  /** What the host and the screening have guessed. */
  List<Note> notes() {
    return Stream.concat(
            all.guesses().stream().map(Note.Topic.GUESS::of),
            totals.stream().map(found -> Note.Topic.TOTALS.of(found.evidence())))
        .toList();
  }

  /** The {@link #notes} without their labels. */
  List<String> guesses() {
    return notes().stream().map(note -> note.values().get(0)).toList();
  }

  /** A model with the guesses in its summary. */
  Model noted(Model model) {
    return model.with(model.fitted().withNotes(notes()));
  }

  /** A model that was just fitted to a sample of these rows, with the guesses and any doubts. */
  Model noted(Model model, Table sample) {
    FittedModel fitted = model.fitted();
    boolean inOwnUnits =
        model.scale() != Options.Scale.RANGE && model.scale() != Options.Scale.ATTRIBUTES;
    boolean learnsAll = fitted.dictionary().constraint().fixed().isEmpty();
    // The fit's own warnings would advise on what only follows from a mark for gaps.
    Optional<Message> mark = GapMark.in(sample, model.schema().usual());
    List<Message> warnings = new ArrayList<>(mark.map(List::of).orElse(fitted.report().warnings()));
    if (mark.isEmpty() && learnsAll) {
      LoudAttributes.in(model.schema(), sample, inOwnUnits).ifPresent(warnings::add);
    }
    return noted(model.with(fitted.withWarnings(warnings)));
  }
}
