package cnsc.internal.store;

import static cnsc.internal.store.Container.take;
import static java.util.Objects.requireNonNull;

import cnsc.internal.loss.Dictionary;
import cnsc.internal.loss.Noise;
import cnsc.internal.loss.Prior;
import cnsc.internal.loss.poisson.Deviance;
import cnsc.internal.loss.poisson.PoissonLoss;
import cnsc.internal.loss.squared.FilledLoss;
import cnsc.internal.prepare.Interval;
import cnsc.internal.report.Note;
import cnsc.internal.report.Readout;
import cnsc.internal.report.Report;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The one format in which all hosts save models; docs/model-format.md describes it. */
public final class ModelFile {
  private static final Container FILE = new Container(0x434E5343, 4, "model");

  private ModelFile() {}

  /** Throws an {@link IOException} that names the file and what is wrong with it. */
  public static FittedModel read(Path file) throws IOException {
    return fromBytes(FILE.read(file), FILE.describe(file));
  }

  public static byte[] toBytes(FittedModel model) {
    Map<String, byte[]> sections = new HashMap<>(model.extras());
    sections.put("dictionary", Sections.write(model.dictionary()));
    sections.put("options", Sections.write(model.options()));
    sections.put("report", Sections.write(model.report()));
    sections.put("warnings", Sections.write(model.report().warnings()));
    sections.put("facts", Sections.writeNotes(model.report().notes()));
    if (!model.readout().isPlain()) {
      sections.put("readout", Sections.write(model.readout()));
    }
    if (!model.readout().traits().isEmpty()) {
      sections.put(
          "traits", TraitSection.write(model.readout().traits(), new FieldWriter()).toBytes());
    }
    if (model.dictionary().loss() instanceof PoissonLoss counts) {
      sections.put(
          "kl",
          new FieldWriter().numbers(counts.background()).number(counts.gapWeight()).toBytes());
    }
    if (model.dictionary().loss() instanceof FilledLoss filled) {
      sections.put("filler", Sections.write(filled.filler()));
      sections.put("filler-prior", Sections.write(requireNonNull(filled.filler().prior())));
    }
    Prior prior = model.dictionary().prior();
    if (prior != null) {
      sections.put("prior", Sections.write(prior));
    }
    if (model.dictionary().inclusion().length > 0) {
      sections.put(
          "inclusion", new FieldWriter().numbers(model.dictionary().inclusion()).toBytes());
    }
    Noise noise = model.dictionary().noise();
    if (noise != null) {
      sections.put("noise", new FieldWriter().numbers(noise.variances()).toBytes());
    }
    if (model.dictionary().preparation().zerosAreMissing()) {
      sections.put("zeros", new byte[0]);
    }
    Interval bounds = model.dictionary().preparation().bounds();
    if (!bounds.equals(Interval.ALL)) {
      sections.put(
          "bounds", new FieldWriter().number(bounds.least()).number(bounds.most()).toBytes());
    }
    if (model.dictionary().constraint().lambdaFollowsRows()) {
      sections.put("row-lambda", new byte[0]);
    }
    return FILE.pack(FILE.newest(), sections);
  }

  /** Reads a model; messages start with {@code name}. */
  public static FittedModel fromBytes(byte[] bytes, String name) throws IOException {
    return FILE.unpack(bytes, name, ModelFile::of);
  }

  /** Reads a model from a section of another file, which reports any damage as its own. */
  public static FittedModel inside(byte[] section) {
    try {
      return fromBytes(section, "The inner model");
    } catch (IOException e) {
      throw new IllegalArgumentException(e);
    }
  }

  private static FittedModel of(Map<String, byte[]> sections) {
    FieldReader bounds = take(sections, "bounds");
    Interval ends =
        bounds.in().hasRemaining() ? new Interval(bounds.number(), bounds.number()) : Interval.ALL;
    boolean zerosAreMissing = sections.remove("zeros") != null;
    boolean rowLambda = sections.remove("row-lambda") != null;
    Dictionary dictionary =
        Sections.dictionary(take(sections, "dictionary"), zerosAreMissing, ends, rowLambda);
    if (sections.containsKey("kl")) {
      FieldReader in = take(sections, "kl");
      PoissonLoss counts =
          new PoissonLoss(
              in.numbers(), in.in().hasRemaining() ? in.number() : Deviance.LEAST_VISIBLE);
      Sections.require(counts.background().length == dictionary.preparation().width());
      dictionary = dictionary.with(counts, dictionary.constraint());
    }
    if (sections.containsKey("filler")) {
      Dictionary filler = Sections.dictionary(take(sections, "filler"), false, ends, false);
      Sections.require(filler.preparation().width() == dictionary.preparation().width());
      Prior prior = Sections.prior(take(sections, "filler-prior"), filler);
      dictionary =
          dictionary.with(new FilledLoss(filler.withPrior(prior)), dictionary.constraint());
    }
    if (sections.containsKey("inclusion")) {
      dictionary = dictionary.withInclusion(take(sections, "inclusion").numbers());
      Sections.require(dictionary.inclusion().length == dictionary.size());
    }
    if (sections.containsKey("noise")) {
      double[] variances = take(sections, "noise").numbers();
      int wanted = dictionary.loss() instanceof PoissonLoss ? 0 : dictionary.preparation().width();
      Sections.require(variances.length == wanted && Arrays.stream(variances).allMatch(v -> v > 0));
      dictionary = dictionary.withNoise(new Noise(variances));
    }
    if (sections.containsKey("prior")) {
      dictionary = dictionary.withPrior(Sections.prior(take(sections, "prior"), dictionary));
    }
    Map<String, String> options = Sections.options(take(sections, "options"));
    Report report =
        Sections.report(take(sections, "report"), take(sections, "warnings"), dictionary.size());
    List<Note> notes =
        sections.containsKey("notes")
            ? take(sections, "notes").texts().stream().map(Note::ofSavedLine).toList()
            : Sections.notes(take(sections, "facts"));
    Readout readout =
        sections.containsKey("readout")
            ? Sections.readout(take(sections, "readout"), dictionary.size())
            : Readout.PLAIN;
    if (sections.containsKey("traits")) {
      readout = readout.withTraits(TraitSection.read(take(sections, "traits")));
    }
    return new FittedModel(dictionary, readout, options, report.with(List.of(), notes), sections);
  }
}
