package cnsc;

import cnsc.internal.fit.GroupFit;
import cnsc.internal.linalg.Vectors;
import cnsc.internal.loss.Code;
import cnsc.internal.loss.Dictionary;
import cnsc.internal.options.Settings;
import cnsc.internal.report.Note;
import cnsc.internal.store.FieldReader;
import cnsc.internal.store.FieldWriter;
import cnsc.internal.store.FittedModel;
import cnsc.internal.task.byclass.ClassCoder;
import cnsc.internal.task.byclass.Groups;
import cnsc.internal.task.classify.CrossFit;
import cnsc.spi.Naming;
import cnsc.spi.Setting;
import cnsc.spi.Table;
import cnsc.spi.TableView;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What makes a model's codes those by class: each atom's class, and the classifier. */
final class ByClass {
  private static final String SECTION = "by-class";
  private static final String CLASSIFIER = "classifier";

  private final FittedModel fitted;
  private final List<String> classes;
  private final int[] groups;
  private final ClassCoder coder;
  private @Nullable Classifier classifier;

  private ByClass(FittedModel fitted, FieldReader in) {
    this.fitted = fitted;
    classes = in.texts();
    groups = in.integers();
    coder = new ClassCoder(fitted.dictionary(), groups, in.numbers());
  }

  /** Null for a model whose atoms have no classes. */
  static @Nullable ByClass in(FittedModel model) {
    byte[] section = model.extras().get(SECTION);
    return section == null ? null : new ByClass(model, new FieldReader(ByteBuffer.wrap(section)));
  }

  /**
   * Learns each class's atoms, and gives the rows their held-out codes.
   *
   * @param targets each row's place in the classes, or its number
   * @param heldOut the classifier's answers for the rows that it learned from
   */
  static Encoding fit(
      Screening screening,
      double[] targets,
      Classifier classifier,
      CrossFit heldOut,
      Options options) {
    Table all = screening.all().table();
    int[] learned = IntStream.range(0, all.size()).filter(i -> heldOut.folds()[i] >= 0).toArray();
    Table table = TableView.chosen(all, learned);
    Groups groups = Groups.of(Vectors.picked(targets, learned), classifier.classes());
    List<String> classes = groups.names();
    int[][] byGroup = new int[classes.size()][];
    Arrays.setAll(
        byGroup,
        c -> IntStream.range(0, learned.length).filter(t -> groups.labels()[t] == c).toArray());
    Settings settings =
        options.settings().without(Setting.PATCH, Setting.IMAGE, Setting.POOL, Setting.NAMES);
    // Several atoms would split the weight of a range, from which a learner must read the number.
    GroupFit atoms =
        GroupFit.of(
            table,
            byGroup,
            Arrays.stream(learned).map(i -> heldOut.folds()[i]).toArray(),
            groups.areRanges() && !settings.has(Setting.ATOMS)
                ? settings.with(Setting.ATOMS, 1)
                : settings);

    boolean telling =
        options.settings().has(Setting.NAMES)
            ? options.settings().get(Setting.NAMES) == Names.TOP
            : !table.names().isEmpty();
    FittedModel plain =
        atoms
            .model()
            .withOption(Setting.NAMES.name(), (telling ? Names.TOP : Names.NUMBERS).toString());
    for (Setting<?> ofPatches : List.of(Setting.PATCH, Setting.IMAGE, Setting.POOL)) {
      plain =
          plain.withOption(
              ofPatches.name(),
              Objects.requireNonNull(options.settings().toMap().get(ofPatches.name())));
    }
    List<String> atomClasses = Arrays.stream(atoms.groups()).mapToObj(classes::get).toList();
    FittedModel fitted =
        plain
            .with(plain.readout().byClass(atomClasses, telling, plain.dictionary()))
            .withNotes(List.of(note(atomClasses, classifier)))
            .withSection(
                SECTION,
                new FieldWriter()
                    .texts(classes)
                    .integers(atoms.groups())
                    .numbers(groups.knots())
                    .toBytes())
            .withSection(CLASSIFIER, classifier.toBytes());
    Model model = screening.noted(new Model(fitted, table, options.threads()));

    return new Encoding(
        model,
        all,
        heldOutCodes(all, atoms, groups.knots(), classifier, heldOut, options.threads()));
  }

  /** A row of a fold is coded without that fold, and any other by the whole model. */
  private static ClassCoder.Coded heldOutCodes(
      Table all,
      GroupFit atoms,
      double[] knots,
      Classifier classifier,
      CrossFit heldOut,
      int threads) {
    ClassCoder.Coded coded = new ClassCoder.Coded(new Code[all.size()], new Code[all.size()]);
    for (int fold = -1; fold < atoms.withoutFolds().size(); fold++) {
      int own = fold;
      int[] rows = IntStream.range(0, all.size()).filter(i -> heldOut.folds()[i] == own).toArray();
      Table part = TableView.chosen(all, rows);
      double[][] answers =
          fold < 0
              ? classifier.answers(Rows.fromHost(part), threads)
              : Arrays.stream(rows).mapToObj(i -> heldOut.answers()[i]).toArray(double[][]::new);
      Dictionary dictionary =
          fold < 0 ? atoms.model().dictionary() : atoms.withoutFolds().get(fold);
      ClassCoder.Coded some =
          new ClassCoder(dictionary, atoms.groups(), knots).encode(part, answers, threads);
      for (int t = 0; t < rows.length; t++) {
        coded.shares()[rows[t]] = some.shares()[t];
        coded.lengths()[rows[t]] = some.lengths()[t];
      }
    }
    return coded;
  }

  private static Note note(List<String> atomClasses, Classifier classifier) {
    long count = atomClasses.stream().distinct().count();
    double figure = classifier.heldOut();
    return classifier.classes().isEmpty()
        ? Note.Topic.BY_RANGE.of(count, Naming.rounded(figure, figure))
        : Note.Topic.BY_CLASS.of(count, String.format(Locale.ROOT, "%.1f", 100 * figure));
  }

  List<String> atomClasses() {
    return Arrays.stream(groups).mapToObj(classes::get).toList();
  }

  ClassCoder.Coded encode(Table rows, int threads) {
    return coder.encode(rows, classifier().answers(Rows.fromHost(rows), threads), threads);
  }

  /** Opened on first use, since it can be large and a model may only be looked at. */
  synchronized Classifier classifier() {
    try {
      classifier =
          classifier == null
              ? Classifier.fromBytes(fitted.extras().getOrDefault(CLASSIFIER, new byte[0]))
              : classifier;
      return classifier;
    } catch (IOException e) {
      throw new UncheckedIOException(e.getMessage(), e);
    }
  }
}
