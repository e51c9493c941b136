package cnsc.spi;

import cnsc.Absent;
import cnsc.Guess;
import cnsc.Names;
import cnsc.Units;
import cnsc.spi.Choices.Compression;
import cnsc.spi.Choices.Loss;
import cnsc.spi.Choices.Negative;
import cnsc.spi.Choices.Scale;
import cnsc.spi.Choices.Signed;
import cnsc.spi.Choices.Solver;
import cnsc.spi.Choices.SparsityAs;
import cnsc.spi.Choices.Zeros;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * One option of the fit. Every host takes its name, default, range and help from here.
 *
 * @param flag its name on Weka's command line, without the hyphen
 * @param byDefault the value where none is given, unless other options imply another
 */
public record Setting<T>(String name, String flag, T byDefault, Values<T> values, String help) {
  /** The text that gives an option no value, and so leaves it to the data and the other options. */
  public static final String AUTO = "auto";

  /** The number of atoms that stands for the word best. Unlike -1, nobody types it by mistake. */
  public static final int BEST_ATOMS = Integer.MIN_VALUE;

  public static final Setting<Integer> ATOMS =
      new Setting<>(
          "atoms",
          "N",
          0,
          Values.ATOMS,
          "The number of atoms to learn, and so of codes for each row. auto is 25, or fewer for a"
              + " small table. best tries several numbers, and takes the one that predicts held-out"
              + " values best.");

  /** The most atoms that auto learns. */
  public static final int USUAL_ATOMS = 25;

  public static final Setting<Double> SPARSITY =
      number(
              "sparsity",
              "L",
              0.01,
              "A larger value makes each row use fewer atoms. It is the penalty lambda, as a share"
                  + " of the length of a typical row. 0 gives plain NMF; above 0.05, classifiers"
                  + " usually lose accuracy. auto is 0.01, but 0.3 for patches, and 0 with pure or"
                  + " the loss kl.")
          .orAuto();
  public static final Setting<SparsityAs> SPARSITY_AS =
      choice(
          "sparsity-as",
          SparsityAs.RELATIVE,
          "How to read the sparsity: relative to a row's length, as the absolute lambda, or as the"
              + " wanted density (the share of nonzero codes).");
  public static final Setting<Scale> SCALE =
      choice(
          "scale",
          Scale.AUTO,
          "How the data is scaled before the fit. auto takes tfidf for sparse counts of words or"
              + " genes, range for a table in mixed units, and none for attributes of one kind."
              + " attributes gives them equal mean square, rows gives rows unit length, and"
              + " log-rows takes log(1 + x) before that.");
  public static final Setting<Compression> COMPRESSION =
      choice(
          "compression",
          Compression.AUTO,
          "How the data is compressed to speed up the fit: by an adaptive sketch, by the gaussian"
              + " projections of the paper, or not at all (none). auto takes the faster of adaptive"
              + " and none.");
  public static final Setting<Integer> KD =
      whole(
          "kd",
          "kd",
          500,
          0,
          "all",
          "For gaussian compression: the number of projected attributes. all means that they are"
              + " not projected.");
  public static final Setting<Integer> KN =
      whole(
          "kn",
          "kn",
          500,
          0,
          "all",
          "For gaussian compression: the number of projected rows. all means that they are not"
              + " projected.");
  public static final Setting<Integer> SKETCH_WIDTH =
      wholeOrAuto(
          "sketch-width",
          "sketch-width",
          "For adaptive compression: the number of directions that the sketch keeps.");
  public static final Setting<Solver> SOLVER =
      choice(
          "solver",
          Solver.COORDINATE,
          "How codes and atoms are improved. coordinate is the fastest; the others are those of the"
              + " papers, run as published.");
  public static final Setting<Integer> ITERATIONS =
      whole(
              "iterations",
              "I",
              200,
              0,
              "",
              "The most iterations to run; auto is 200, but 30 for patches and 500 under the loss"
                  + " kl.")
          .orAuto();
  public static final Setting<Double> TOLERANCE =
      number(
              "tolerance",
              "tolerance",
              0.004,
              "The fit stops when the last third of its iterations has lowered the loss by less"
                  + " than this share; 0 never stops early. auto is 0.004, but 0.001 in a sweep and"
                  + " 0.0004 for the papers' solvers.")
          .orAuto();
  public static final Setting<Long> SEED =
      new Setting<>("seed", "S", 1L, Values.LONG, "The seed of all random choices.");
  public static final Setting<Integer> THREADS =
      whole(
          "threads",
          "num-slots",
          0,
          0,
          "",
          "The number of threads; 0 uses all cores. It never changes the result.");
  public static final Setting<Negative> NEGATIVE =
      choice(
              "negative",
              Negative.SPLIT,
              "What to do with an attribute that has negative training values: split it into name"
                  + " and -name, keep it as it is, or stop with an error. auto splits it, unless"
                  + " anything is signed or a dictionary is given.")
          .orAuto();
  public static final Setting<Zeros> ZEROS =
      choice(
          "zeros",
          Zeros.OBSERVED,
          "What a zero, or an entry that a sparse file does not list, stands for: an observed 0, or"
              + " a missing value, as in ratings.");
  public static final Setting<Loss> LOSS =
      choice(
          "loss",
          Loss.AUTO,
          "What the fit minimises: the squared error, or kl, the Kullback-Leibler divergence, for"
              + " counts such as mutations. auto is kl for counts on a dictionary of"
              + " distributions.");

  public static final Setting<Choices.Select> SELECT =
      choice(
          "select",
          Choices.Select.AUTO,
          "With a dictionary, auto keeps in each row only the atoms that its data supports, and"
              + " none keeps all that lower the loss.");

  public static final Setting<Guess> IDS =
      choice(
          "ids",
          Guess.AUTO,
          "With auto, attributes that hold ids are found and are not coded. With none, they are"
              + " coded like any other.");
  public static final Setting<Guess> TOTALS =
      choice(
          "totals",
          Guess.AUTO,
          "With auto, a row that is the sum of the others is not learned from. With none, it is"
              + " treated like any other row.");

  public static final Setting<Boolean> CONSENSUS =
      toggle(
          "consensus",
          "consensus",
          "Combine the restarts by taking the median of each atom, instead of keeping the best"
              + " restart.");

  public static final Setting<Boolean> PURE =
      toggle(
          "pure",
          "pure",
          "Find the pure materials in mixed spectra, by taking the atoms that enclose the rows most"
              + " tightly. Unless their number is given, a sweep chooses it.");
  public static final Setting<Integer> PATCH =
      whole(
          "patch",
          "patch",
          0,
          0,
          "none",
          "For rows that are images: the side of their patches, such as 5. Atoms are then learned"
              + " from patches, 200 by default, and a row's output is its patches' codes, pooled.");
  public static final Setting<String> IMAGE =
      text(
          "image",
          "image",
          "auto",
          "Only with patch: the images' width and height, as in 32x24. auto takes the shape under"
              + " which neighbouring pixels are alike, in grey or colour.");
  public static final Setting<Integer> POOL =
      whole(
          "pool",
          "pool",
          4,
          1,
          "",
          "Only with patch: the cells along each side of the grid on which codes are pooled.");
  public static final Setting<String> NOISE =
      new Setting<>(
          "noise",
          "noise",
          AUTO,
          new Values<>(
              text -> text.equalsIgnoreCase(AUTO) ? AUTO : Double.valueOf(text).toString(),
              text -> text.equals(AUTO) || Values.NUMBER.allowed().test(Double.valueOf(text)),
              "a finite number of at least 0, or auto",
              ""),
          "Only with patch: the standard deviation of the noise that rebuilding takes out, in the"
              + " pixels' units. auto is what a saved model was given, or else an estimate for each"
              + " image.");
  public static final Setting<Signed> SIGNED =
      choice(
              "signed",
              Signed.NONE,
              "Which values may be negative: none, atoms, codes or both. If any may, attributes"
                  + " with negative values are not split. auto is atoms for patches, and otherwise"
                  + " none.")
          .orAuto();
  public static final Setting<Double> ATOM_SPARSITY =
      number(
          "atom-sparsity",
          "atom-sparsity",
          0,
          "How strongly the entries of atoms are pushed to zero. Try 0.001 to 0.1.");

  public static final Setting<Integer> RESTARTS =
      whole(
              "restarts",
              "restarts",
              1,
              1,
              "",
              "The number of starts, of which the best is kept. With several, the model reports how"
                  + " stable each atom is. auto is 1, or 10 for a consensus.")
          .orAuto();

  public static final Setting<Units> UNITS =
      choice(
          "units",
          Units.AUTO,
          "What codes measure: lengths along unit atoms; amounts of the atoms in the data's units;"
              + " or shares, which sum to 1. auto is amounts with a dictionary, what a saved model"
              + " has, and otherwise lengths.");
  public static final Setting<Names> NAMES =
      choice(
              "names",
              Names.NUMBERS,
              "How learned atoms are named: by numbers, as atom3, or with what sets them apart, as"
                  + " atom3_corn_wheat. auto keeps the names of a saved model. For a new fit it is"
                  + " top in Weka, and numbers elsewhere.")
          .orAuto();
  public static final Setting<Absent> ABSENT =
      choice(
              "absent",
              Absent.ERROR,
              "What to do if the data lacks attributes of a saved model or a dictionary:"
                  + " stop with an error, or take them as missing or as zero. auto is the rule that"
                  + " it was fitted with, which is error unless one was given.")
          .orAuto();
  public static final Setting<Integer> EXTRA_ATOMS =
      whole(
          "extra-atoms",
          "extra-atoms",
          0,
          0,
          "",
          "The number of atoms to learn beside those of the dictionary.");

  /** An option of an update, and not of a fit. */
  public static final Setting<Double> FORGET =
      new Setting<>(
          "forget",
          "forget",
          0.0,
          Values.SHARE,
          "The share of their weight that the earlier rows lose in an update.");

  /** The name of a dictionary's file, which each host reads itself. */
  public static final Setting<String> DICTIONARY =
      text(
          "dictionary",
          "dictionary",
          "",
          "A table of known atoms, in rows or in columns, with their names and in the data's units."
              + " They stay fixed, and no further atoms are learned unless extra atoms are asked"
              + " for.");

  public static final Setting<String> FIXED =
      text("fixed", "fixed", "", "The initial atoms that must not move, such as first-3,5.");

  public static final Setting<Integer> SAMPLE_ROWS =
      wholeOrAuto(
          "sample-rows",
          "sample-rows",
          "About how many rows are held in memory; auto takes what fits in 64 MB, or less in a"
              + " small heap, but 5 to 20 for each atom.");

  /** The options of a fit in memory, in the order in which hosts list them. */
  public static final List<Setting<?>> ALL =
      List.of(
          ATOMS,
          SPARSITY,
          SPARSITY_AS,
          SCALE,
          COMPRESSION,
          KD,
          KN,
          SKETCH_WIDTH,
          SOLVER,
          ITERATIONS,
          TOLERANCE,
          SEED,
          THREADS,
          NEGATIVE,
          SIGNED,
          ATOM_SPARSITY,
          RESTARTS,
          CONSENSUS,
          PURE,
          PATCH,
          IMAGE,
          POOL,
          NOISE,
          FIXED,
          LOSS,
          ZEROS,
          IDS,
          TOTALS,
          UNITS,
          NAMES,
          ABSENT,
          EXTRA_ATOMS,
          SELECT);

  /** The options that only mean something with a file of atoms. */
  public static final List<Setting<?>> OF_GIVEN_ATOMS = List.of(FIXED, EXTRA_ATOMS, SELECT);

  /** The options that a saved model can be given anew. */
  public static final List<Setting<?>> OF_OUTPUT = List.of(UNITS, NAMES, ABSENT, NOISE);

  /** The options of a fit in passes. */
  public static final List<Setting<?>> IN_PASSES =
      Stream.concat(ALL.stream(), Stream.of(SAMPLE_ROWS)).toList();

  /** An integer option. */
  public static Setting<Integer> whole(
      String name, String flag, int byDefault, int least, String wordForZero, String help) {
    return new Setting<>(name, flag, byDefault, Values.whole(least, wordForZero), help);
  }

  /** A positive integer option that is left to the fit by default: 0, written as auto. */
  static Setting<Integer> wholeOrAuto(String name, String flag, String help) {
    return whole(name, flag, 0, 0, "auto", help);
  }

  /** The allowed values, in words. */
  public String range() {
    return values.auto() && !type().isEnum() ? values.range() + ", or auto" : values.range();
  }

  /** The class of the values. */
  @SuppressWarnings("unchecked") // Values are of final classes or plain enums.
  public Class<T> type() {
    return (Class<T>) byDefault.getClass();
  }

  /** An option that is one of an enum's constants, written as its {@link Choices#word}. */
  public static <E extends Enum<E>> Setting<E> choice(String name, E byDefault, String help) {
    return new Setting<>(name, name, byDefault, Values.choice(byDefault.getDeclaringClass()), help);
  }

  /** An option whose value is any text, such as a file's name. */
  public static Setting<String> text(String name, String flag, String byDefault, String help) {
    return new Setting<>(name, flag, byDefault, Values.any(text -> text, "text"), help);
  }

  /** An option that is off unless it is given. */
  public static Setting<Boolean> toggle(String name, String flag, String help) {
    return new Setting<>(name, flag, false, Values.any(Boolean::valueOf, "on or off"), help);
  }

  /** An option that is a finite number of at least 0. */
  public static Setting<Double> number(String name, String flag, double byDefault, String help) {
    return new Setting<>(name, flag, byDefault, Values.NUMBER, help);
  }

  /** The option of a fit that has this name. */
  public static Setting<?> named(String name) {
    return ClassifierSettings.withThoseOfFit()
        .filter(setting -> setting.name.equals(name))
        .findFirst()
        .orElseThrow(
            () -> Refusal.format("There is no option '%s': use one of %s.", name, IN_PASSES));
  }

  /** The options of a fit among a host's texts by name. */
  public static Map<String, String> ofFit(Map<String, String> texts) {
    Map<String, String> kept = new HashMap<>(texts);
    kept.keySet().retainAll(ClassifierSettings.withThoseOfFit().map(Setting::name).toList());
    return kept;
  }

  /** This option with auto as its default, because the value depends on other options. */
  public Setting<T> orAuto() {
    return new Setting<>(name, flag, byDefault, values.orAuto(), help);
  }

  /** Whether the default is auto although the option's type has no value for that word. */
  public boolean hasImpliedDefault() {
    return values.auto();
  }

  /** The default as users write it. */
  public String defaultText() {
    return values.auto() ? AUTO : format(byDefault);
  }

  /** Checks a text, and returns its usual spelling. Unlike {@link #parse}, it keeps auto. */
  public String checked(String text) {
    return isAuto(text) ? AUTO : format(parse(text));
  }

  private boolean isAuto(String text) {
    return values.auto() && text.strip().equalsIgnoreCase(AUTO);
  }

  /** Reads a value, or throws an error that names the option and its range. */
  public T parse(String text) {
    if (isAuto(text)) {
      return byDefault;
    }
    T value;
    try {
      boolean zero = !text.isEmpty() && text.equals(values.wordForZero());
      value = values.parser().apply(zero ? "0" : text.strip());
    } catch (IllegalArgumentException e) {
      throw refusal(text);
    }
    return require(value);
  }

  /** This option's value among a host's texts by name, or its default. */
  public T valueIn(Map<String, String> texts) {
    return parse(textIn(texts));
  }

  /** This option's text among a host's texts by name, or its default. The text is not checked. */
  public String textIn(Map<String, String> texts) {
    return texts.getOrDefault(name, defaultText());
  }

  /** Returns the value if it is in range. */
  public T require(T value) {
    if (!values.allowed().test(value)) {
      throw refusal(String.valueOf(value));
    }
    return value;
  }

  /** The inverse of {@link #parse}. */
  public String format(T value) {
    if (value instanceof Enum<?> choice) {
      return Choices.word(choice);
    }
    if (value.equals(BEST_ATOMS)) {
      return "best";
    }
    return !values.wordForZero().isEmpty() && value.equals(0)
        ? values.wordForZero()
        : value.toString();
  }

  private IllegalArgumentException refusal(String text) {
    return new Refusal("The option ", this, " must be " + range() + ", not '" + text + "'.");
  }

  @Override
  public String toString() {
    return name;
  }
}
