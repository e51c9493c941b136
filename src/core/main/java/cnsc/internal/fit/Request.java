package cnsc.internal.fit;

import cnsc.Description;
import cnsc.Names;
import cnsc.Units;
import cnsc.internal.descent.Method;
import cnsc.internal.loss.Dictionary;
import cnsc.internal.options.Settings;
import cnsc.internal.prepare.Preparation;
import cnsc.internal.prepare.Survey;
import cnsc.internal.report.Note;
import cnsc.internal.report.Readout;
import cnsc.internal.report.Report;
import cnsc.internal.report.Warnings;
import cnsc.internal.store.FittedModel;
import cnsc.spi.Message;
import cnsc.spi.Naming;
import cnsc.spi.NumberList;
import cnsc.spi.Setting;
import cnsc.spi.Table;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * What the user has asked for, with every open choice made: the method, and what the model records
 * beside its atoms. This is the last value that is made from the options.
 *
 * @param atoms the given ones, as unit vectors over the prepared columns
 * @param readout the names and lengths of the known atoms
 * @param options each option's value as text, by name
 * @param warnings about the given atoms
 * @param notes what was chosen for the user, but for the number of atoms
 * @param atomsAreAuto whether that number was left to the fit
 */
record Request(
    Method method,
    Preparation preparation,
    float[][] atoms,
    int threads,
    Readout readout,
    Units units,
    Names names,
    Map<String, String> options,
    Warnings.Checks checks,
    List<Message> warnings,
    List<Note> notes,
    boolean atomsAreAuto) {

  /** Takes settings that {@link Methods#resolve} has completed. */
  static Request of(
      Table table, Survey survey, Settings settings, Given given, boolean atomsWereGiven) {
    Preparation preparation = survey.preparation(table.names());
    List<Message> warnings = new ArrayList<>();
    KnownAtoms known =
        given.dictionary() == null
            ? null
            : KnownAtoms.of(given.dictionary(), table, preparation, settings);
    float[][] atoms =
        known != null
            ? known.prepared()
            : given.initial() != null
                ? InitialAtoms.read(given.initial(), preparation, settings, warnings::add)
                : new float[0][];
    Method plain = Methods.of(settings, survey, atoms.length);
    Method method =
        atomsWereGiven || atoms.length > 0 ? plain : plain.with(Method.Refinement.PRUNING);
    List<Note> notes = new ArrayList<>();
    if (!settings.has(Setting.SCALE)) {
      notes.add(Note.Topic.SCALE.of(survey.scale(), survey.autoScale().reason()));
    }
    List<String> constant = preparation.constantNames();
    if (!constant.isEmpty()) {
      notes.add(Note.Topic.CONSTANT.of(Naming.some(constant)));
    }
    if (known != null) {
      warnings.addAll(known.warnings(table));
    }
    given.shared(table.schema()).ifPresent(shared -> notes.addAll(shared.notes()));
    if (preparation.zerosAreMissing()) {
      notes.add(Note.Topic.ZEROS.of());
    }
    return new Request(
        method,
        preparation,
        atoms,
        settings.get(Setting.THREADS),
        known == null
            ? Readout.PLAIN
            : new Readout(Units.AMOUNTS, known.names(), known.lengths(), List.of(), List.of()),
        settings.get(Setting.UNITS),
        settings.get(Setting.NAMES),
        settings.toMap(),
        Methods.checks(settings),
        warnings,
        notes,
        !atomsWereGiven);
  }

  /** The model of a finished fit. */
  FittedModel model(Dictionary dictionary, List<Description> traits, Report report) {
    List<Note> all = new ArrayList<>(notes);
    if (atomsAreAuto) {
      all.add(0, noteOn(dictionary.size()));
    }
    if (method.wants(Method.Refinement.SELECTION)) {
      all.add(Note.Topic.SELECTION.of());
    } else if (dictionary.constraint().lambdaFollowsRows()) {
      all.add(Note.Topic.ROW_SPARSITY.of());
    }
    Map<String, String> saved = new LinkedHashMap<>(options);
    saved.put(Setting.ATOMS.name(), Setting.ATOMS.format(dictionary.size()));
    // The fixed atoms are saved by number, as a later update does not know which was the last.
    saved.put(Setting.FIXED.name(), NumberList.format(dictionary.constraint().fixed()));
    Readout inUnits = readout.with(units, dictionary).withTraits(traits);
    return new FittedModel(
        dictionary,
        names == Names.TOP ? inUnits.withTopNames(dictionary) : inUnits,
        saved,
        report.with(warnings, all),
        Map.of());
  }

  /** Why auto has taken so many atoms. */
  private Note noteOn(int count) {
    if (atoms.length > 0) {
      return Note.Topic.ATOMS.of(count, "that many atoms were given");
    }
    if (count < method.atoms()) {
      return Note.Topic.ATOMS.of(count, "further atoms were unused or repeated others");
    }
    if (count == Setting.USUAL_ATOMS) {
      return Note.Topic.ATOMS_BY_DEFAULT.of(count);
    }
    return Note.Topic.ATOMS.of(
        count,
        count > preparation.attributes()
            ? "there are too few attributes for more"
            : "there are too few rows for more");
  }
}
