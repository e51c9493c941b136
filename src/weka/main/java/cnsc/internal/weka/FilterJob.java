package cnsc.internal.weka;

import static cnsc.internal.weka.OptionList.value;

import cnsc.Cnsc;
import cnsc.Emit;
import cnsc.Encoding;
import cnsc.Model;
import cnsc.Names;
import cnsc.Nominal;
import cnsc.Options;
import cnsc.Progress;
import cnsc.Rows;
import cnsc.Schema;
import cnsc.Sweep;
import cnsc.internal.files.TableFiles;
import cnsc.internal.output.CodeColumns;
import cnsc.internal.output.Outputs;
import cnsc.spi.Choices;
import cnsc.spi.Heap;
import cnsc.spi.Matching;
import cnsc.spi.Naming;
import cnsc.spi.NumberList;
import cnsc.spi.Refusal;
import cnsc.spi.Roles;
import cnsc.spi.Setting;
import cnsc.spi.WholeFile;
import cnsc.spi.guess.IdRule;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import weka.core.Attribute;
import weka.core.Environment;
import weka.core.Instances;

/** What the filter's options ask for: a model fitted or loaded, and the files written from it. */
public sealed class FilterJob permits ByClassJob {
  private static final OptionList OPTIONS = FilterOptions.ALL;

  private final Map<String, String> options;
  private final SchemeFiles files;

  /** Checks the options. File names may hold the environment's variables, or else the system's. */
  public FilterJob(Map<String, String> options, @Nullable Environment environment) {
    this.options = Map.copyOf(options);
    files = new SchemeFiles(this.options, environment);
    OPTIONS.inOwnWords(
        () -> {
          codeColumns();
          // The dictionary is read, and checked with the extra atoms, when the fit starts.
          return fitOptions().extraAtoms(0).build();
        });
  }

  /** A model's summary, with the filter's names for the options. */
  public static String summary(Model model) {
    return model.summary(OPTIONS::spell);
  }

  private CodeColumns codeColumns() {
    if (value(FilterOptions.APPEND, options) && value(Outputs.EMIT, options) != Emit.CODES) {
      throw Refusal.format(
          "The option %s goes with codes alone: leave out %s.", FilterOptions.APPEND, Outputs.EMIT);
    }
    return new CodeColumns(value(Outputs.COSINE, options), value(Outputs.INTERVALS, options))
        .requireSuit(value(Outputs.EMIT, options));
  }

  int threads() {
    return value(Setting.THREADS, options);
  }

  /** The layout of the output for a header, its coded attributes and the names of the atoms. */
  Output output(Instances header, Selection coded, List<String> atoms) {
    Emit emit = value(Outputs.EMIT, options);
    IntPredicate replaced = value(FilterOptions.APPEND, options) ? a -> false : coded::codes;
    return emit == Emit.CODES
        ? CodesOutput.of(header, replaced, atoms, codeColumns())
        : new RebuiltOutput(header, coded, emit);
  }

  /** The header that the saved model gives to rows of this one. Nothing is written. */
  public Instances outputHeader(Instances header) throws Exception {
    return new Coder(saved(), header, this).header();
  }

  /** Whether a saved model is used as it is. */
  public boolean loadsModel() {
    return !value(SchemeFiles.LOAD_MODEL, options).isEmpty() && !updates();
  }

  /** Whether neither the user nor a saved model says how atoms are named. */
  boolean choosesNames() {
    return Setting.NAMES.textIn(options).equals(Setting.AUTO)
        && value(SchemeFiles.LOAD_MODEL, options).isEmpty();
  }

  private boolean updates() {
    return value(FilterOptions.UPDATE, options);
  }

  /** What a fit would learn from. */
  public Training training(Instances data) throws Exception {
    return training(data, tables(FilterOptions.INITIAL_ATOMS, Setting.DICTIONARY));
  }

  private Training training(Instances data, List<Instances> givenAtoms) {
    Set<String> given = new HashSet<>();
    givenAtoms.forEach(table -> given.addAll(AtomFiles.names(table)));
    Predicate<Attribute> named =
        attribute ->
            !given.isEmpty()
                && !Collections.disjoint(given, Selection.describe(attribute).columnNames());
    String range = value(FilterOptions.RANGE, options);
    boolean invert = value(FilterOptions.INVERT, options);
    boolean listed = !invert && !range.equals(FilterOptions.RANGE.byDefault());
    // Where zeros are missing, an indicator's 0 would be a gap, so labels are not coded.
    boolean indicators =
        value(Roles.NOMINAL, options) == Nominal.CODE
            && value(Setting.ZEROS, options) != Choices.Zeros.MISSING;
    Schema offered =
        Selection.codable(
            data,
            Selection.inRange(data, range, invert),
            a -> a.isNumeric() || (indicators && (givenAtoms.isEmpty() || named.test(a))));
    IdRule rule = IdRule.of(value(Setting.IDS, options), learnsClass());
    return Training.of(data, offered, rule, named.or(a -> listed && a.isNumeric()));
  }

  boolean learnsClass() {
    return false;
  }

  /** The core's fit of some rows, which are the coded attributes of the data. */
  Encoding learn(Rows rows, Instances data, Options fitting, Progress progress) {
    return Cnsc.fitAndEncode(rows, fitting, progress);
  }

  /** The attributes that a model codes. */
  public Selection select(Instances header, Model model) {
    return OPTIONS.inOwnWords(
        () ->
            Selection.matching(
                header,
                model,
                value(FilterOptions.RANGE, options),
                value(FilterOptions.INVERT, options)));
  }

  /** Opens the saved model, checks it against a header, and writes what was asked for. */
  public Model load(Instances header, Remarks remarks) throws Exception {
    requireWritable();
    Model model = saved();
    if (!model.atomClasses().isEmpty()) {
      Resampling.refuseLoaded("A model by class");
    }
    if (!model.hasNames()) {
      remarks.warn().accept(Matching.BY_POSITION);
    }
    HeaderWarnings.uncodedNumbers(header, select(header, model)).forEach(remarks.note());
    write(model);
    return model;
  }

  /** Fits a model and writes what was asked for. An existing file is refused before the fit. */
  @SuppressWarnings("try") // The lock is only held.
  public Encoding fit(Instances data, Progress progress, Remarks remarks) throws Exception {
    requireWritable();
    if (updates()) {
      List<Path> saved = files.named(SchemeFiles.SAVE_MODEL);
      try (WholeFile.Lock ignored = saved.isEmpty() ? () -> {} : WholeFile.lock(saved.get(0))) {
        return update(data, progress, remarks);
      }
    }
    Options.Builder fitting = fitOptions();
    List<Instances> initial = tables(FilterOptions.INITIAL_ATOMS);
    List<Instances> known = tables(Setting.DICTIONARY);
    initial.forEach(table -> fitting.startFrom(AtomFiles.rows(table)));
    known.forEach(table -> fitting.dictionary(AtomFiles.dictionary(table)));
    Training training = training(data, Stream.concat(initial.stream(), known.stream()).toList());
    Selection coded = OPTIONS.inOwnWords(() -> training.selection().under(fitting.build(), data));
    double outputBytes = output(data, coded, Naming.atoms(mostAtoms())).bytes(data);
    Rows rows = coded.rows(data, outputBytes).withGuesses(training.guesses());
    Encoding encoding = OPTIONS.inOwnWords(() -> learn(rows, data, fitting.build(), progress));
    Model model = encoding.model();
    model.guesses().forEach(remarks.note());
    HeaderWarnings.numbersAsLabels(data).forEach(remarks.warn());
    model.warnings(OPTIONS::spell).forEach(remarks.warn());
    if (model.patches().isPresent()) {
      // Pooled codes are far wider than the output that the fit left room for.
      Heap.require(
          output(data, coded, model.codeNames()).bytes(data), "lower the atoms (-N) or -pool");
    }
    write(model);
    return encoding;
  }

  /** The number of atoms to plan for, which is the usual one where the fit chooses. */
  private int mostAtoms() {
    int atoms = value(Setting.ATOMS, options);
    return atoms <= 0 ? Setting.USUAL_ATOMS : atoms;
  }

  private Encoding update(Instances data, Progress progress, Remarks remarks) throws Exception {
    Model old = saved();
    Selection coded = select(data, old);

    HeaderWarnings.uncodedNumbers(data, coded).forEach(remarks.note());

    Model model =
        OPTIONS.inOwnWords(
            () ->
                Cnsc.update(
                    old, coded.rows(data), value(Setting.FORGET, options), threads(), progress));
    model.guesses().forEach(remarks.note());
    write(model);
    return model.encoding(coded.rows(data), threads());
  }

  /** Scores the numbers of atoms in a list such as 2-8,10. */
  public Sweep sweep(Instances data, String atoms, Consumer<Sweep> soFar) {
    Rows rows = training(data, List.of()).rows();
    return OPTIONS.inOwnWords(
        () ->
            Cnsc.sweep(rows, fitOptions().extraAtoms(0).build(), soFar, NumberList.ofAtoms(atoms)));
  }

  private Options.Builder fitOptions() {
    Options.Builder fitting = Options.builder().set(Setting.ofFit(options));
    // Names that tell give two fits different headers, so Weka refuses to mix their codes.
    return choosesNames() ? fitting.names(Names.TOP) : fitting;
  }

  /** The tables of atoms that these options name. */
  private List<Instances> tables(Setting<?>... settings) throws Exception {
    List<Instances> tables = new ArrayList<>();
    for (Path file : files.named(settings)) {
      tables.add(TableFiles.readAtoms(file));
    }
    return tables;
  }

  private Model saved() throws Exception {
    List<Path> saved = files.named(SchemeFiles.LOAD_MODEL);
    if (saved.isEmpty()) {
      throw new IllegalArgumentException("The option -update needs a model: set -load-model.");
    }
    return load(saved.get(0));
  }

  /** Opens a model, under the options for its output. */
  public Model load(Path file) throws IOException {
    Model model = Model.load(file);
    return OPTIONS.inOwnWords(() -> model.with(options));
  }

  /**
   * Refuses an output that would replace an input. Only the loaded model may be replaced, and only
   * by a model.
   */
  private void requireWritable() throws Exception {
    files.requireSavable(
        WholeFile.Kind.MODEL,
        FilterOptions.EXPORT_ATOMS,
        FilterOptions.INITIAL_ATOMS,
        Setting.DICTIONARY);
    for (Path atoms : files.named(FilterOptions.EXPORT_ATOMS)) {
      List<Path> inputs =
          files.named(SchemeFiles.LOAD_MODEL, FilterOptions.INITIAL_ATOMS, Setting.DICTIONARY);
      WholeFile.requireWritable(atoms, inputs.toArray(Path[]::new));
      TableFiles.requireArff(atoms);
      files.requireNew(atoms);
    }
  }

  private void write(Model model) throws Exception {
    for (Path file : files.named(SchemeFiles.SAVE_MODEL)) {
      model.save(file);
    }
    for (Path file : files.named(FilterOptions.EXPORT_ATOMS)) {
      AtomFiles.write(model, file);
    }
  }
}
