package cnsc;

import cnsc.internal.fit.BiCrossValidation;
import cnsc.internal.fit.Sample;
import cnsc.internal.fit.Trainer;
import cnsc.internal.host.Choices;
import cnsc.internal.host.ClusterSettings;
import cnsc.internal.host.Setting;
import cnsc.internal.options.Settings;
import java.util.Arrays;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;

/**
 * Compressed Nonnegative Sparse Coding (Wang and Li, ICDM 2010). It finds atoms F ≥ 0 of unit
 * length and codes G ≥ 0 that minimise J = Σᵢ wᵢ (‖xᵢ − gᵢF‖² + λ Σⱼ |gᵢⱼ|).
 *
 * <p>One seed gives the same bits on any number of threads, and fits may run side by side. Every
 * method throws an {@link IllegalArgumentException} if the data cannot be used or the job cannot
 * fit in the heap, and a {@link java.util.concurrent.CancellationException} if the calling thread
 * is interrupted.
 */
public final class Cnsc {
  private Cnsc() {}

  /** Learns a dictionary. */
  public static Model fit(Rows rows, Options options) {
    return fit(rows, options, Progress.NONE);
  }

  /** Learns a dictionary, and tells of each iteration. */
  public static Model fit(Rows rows, Options options, Progress progress) {
    return new Model(
        train(rows.sample(options.settings()), options.settings(), options, progress).model(),
        options.threads());
  }

  /** Learns a dictionary from rows in memory, and keeps the codes that the fit found for them. */
  public static Encoding fitAndEncode(Rows rows, Options options, Progress progress) {
    Trainer.Result result =
        train(Sample.whole(rows.table()), options.settings(), options, progress);
    return new Encoding(new Model(result.model(), options.threads()), rows.table(), result.codes());
  }

  /**
   * Learns a dictionary, and clusters the rows by their codes. Unless the options say otherwise,
   * the sparsity is 0.05, and there is one atom for each cluster, or three under {@link
   * Assignment#SPECTRAL}. Rows in passes are clustered by their sample.
   */
  public static Clusters cluster(
      Rows rows, int clusters, Assignment rule, Options options, Progress progress) {
    Settings given = options.settings();
    int atoms =
        ClusterSettings.atoms(
            given.has(Setting.ATOMS) ? given.get(Setting.ATOMS) : 0,
            ClusterSettings.CLUSTERS.require(clusters),
            Choices.as(Choices.Assignment.class, rule));
    Settings settings =
        given
            .with(Setting.ATOMS, atoms)
            .with(
                Setting.SPARSITY,
                given.has(Setting.SPARSITY)
                    ? given.get(Setting.SPARSITY)
                    : ClusterSettings.SPARSITY.byDefault());
    Sample sample = rows.sample(settings);
    Trainer.Result result = train(sample, settings, options, progress);
    Model model = new Model(result.model(), options.threads());
    Encoding encoding =
        sample.origin() == null
            ? new Encoding(model, sample.rows(), result.codes())
            : model.encoding(Rows.fromHost(sample.rows()), options.threads());
    return encoding.cluster(clusters, rule, settings.get(Setting.SEED));
  }

  /** Fits once for each number of atoms, from no initial ones, and scores it on held-out values. */
  public static Sweep sweep(Rows rows, Options options, int... atoms) {
    return sweep(rows, options, soFar -> {}, atoms);
  }

  /** The same, with the result so far after each fit. Rows in passes are scored by their sample. */
  public static Sweep sweep(Rows rows, Options options, Consumer<Sweep> soFar, int... atoms) {
    int most =
        Arrays.stream(atoms)
            .max()
            .orElseThrow(
                () ->
                    new IllegalArgumentException(
                        "There is nothing to sweep: give some numbers of atoms."));
    BiCrossValidation validation =
        new BiCrossValidation(
            rows.sample(options.settings().with(Setting.ATOMS, most)).rows(), options.settings());
    SortedMap<Integer, Double> errors = new TreeMap<>();
    for (int count : atoms) {
      errors.computeIfAbsent(count, validation::error);
      soFar.accept(new Sweep(errors));
    }
    return new Sweep(errors);
  }

  private static Trainer.Result train(
      Sample sample, Settings settings, Options options, Progress progress) {
    return Trainer.fit(
        sample,
        settings,
        options.initialAtoms(),
        (step, atoms, codes) -> progress.iterated(new Iteration(step.loss(), step.estimate())));
  }
}
