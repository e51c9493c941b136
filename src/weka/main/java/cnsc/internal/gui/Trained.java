package cnsc.internal.gui;

import cnsc.Classifier;
import cnsc.Model;
import cnsc.Schema;
import cnsc.internal.weka.CodingFilter;
import cnsc.internal.weka.FilterJob;
import cnsc.spi.Refusal;
import cnsc.spi.WholeFile;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import weka.classifiers.SingleClassifierEnhancer;
import weka.classifiers.functions.CNSCClassifier;
import weka.classifiers.meta.FilteredClassifier;
import weka.clusterers.CNSCClusterer;
import weka.clusterers.FilteredClusterer;
import weka.clusterers.MakeDensityBasedClusterer;
import weka.core.Instances;
import weka.core.SerializationHelper;
import weka.filters.Filter;
import weka.filters.MultiFilter;

/** What CNSC has learned, as found in a file or inside a trained Weka scheme. */
public sealed interface Trained {
  /** The fitted filters through which rows pass before they reach CNSC. */
  List<Filter> filters();

  /** A model, with or without clusters. */
  record Atoms(Model model, List<Filter> filters) implements Trained {}

  /** A classifier. */
  record Predictor(Classifier classifier, List<Filter> filters) implements Trained {}

  /**
   * Opens a model, a classifier, or a serialised Weka scheme that holds one. A model's own file
   * takes the job's options for the output.
   */
  static Trained open(Path file, FilterJob job) throws IOException {
    WholeFile.Kind kind =
        Files.isRegularFile(file) ? WholeFile.Kind.of(file) : WholeFile.Kind.MODEL;
    if (kind == WholeFile.Kind.CLASSIFIER) {
      return new Predictor(Classifier.load(file), List.of());
    }
    if (kind != WholeFile.Kind.OTHER) {
      return new Atoms(job.load(file), List.of());
    }
    return in(deserialised(file))
        .orElseThrow(
            () ->
                Refusal.format(
                    "The file '%s' holds no trained CNSC scheme: choose another file.", file));
  }

  private static Object deserialised(Path file) throws IOException {
    try (InputStream bytes = Files.newInputStream(file)) {
      return SerializationHelper.read(
          file.toString().endsWith(".gz") ? new GZIPInputStream(bytes) : bytes);
    } catch (Exception e) {
      throw new IOException(
          "The file '" + file + "' is neither a CNSC model nor a scheme that Weka can read: " + e,
          e);
    }
  }

  /** The first trained part of CNSC that a row meets in a scheme, if there is any. */
  static Optional<Trained> in(Object scheme) {
    List<Filter> before = new ArrayList<>();
    for (Object part : parts(scheme).toList()) {
      if (part instanceof CodingFilter filter) {
        return filter.fitted().map(model -> new Atoms(model, before));
      } else if (part instanceof CNSCClusterer clusterer) {
        return clusterer.fitted().map(model -> new Atoms(model, before));
      } else if (part instanceof CNSCClassifier classifier) {
        return classifier.fitted().map(fitted -> new Predictor(fitted, before));
      } else if (part instanceof Filter filter) {
        before.add(filter);
      }
    }
    return Optional.empty();
  }

  /** A scheme without its wrappers: its filters in their order, and then its learner. */
  private static Stream<Object> parts(Object scheme) {
    if (scheme instanceof MultiFilter chain) {
      return Stream.of(chain.getFilters()).flatMap(Trained::parts);
    } else if (scheme instanceof FilteredClassifier filtered) {
      return Stream.concat(parts(filtered.getFilter()), parts(filtered.getClassifier()));
    } else if (scheme instanceof FilteredClusterer filtered) {
      return Stream.concat(parts(filtered.getFilter()), parts(filtered.getClusterer()));
    } else if (scheme instanceof SingleClassifierEnhancer wrapper) {
      return parts(wrapper.getClassifier());
    } else if (scheme instanceof MakeDensityBasedClusterer wrapper) {
      return parts(wrapper.getClusterer());
    }
    return Stream.of(scheme);
  }

  /**
   * A copy of some data as CNSC would get it: filtered, and without a class that is one of the
   * coded attributes.
   */
  default Instances input(Instances data) throws Exception {
    Instances input = new Instances(data);
    for (Filter filter : filters()) {
      Instances expected = filter.getCopyOfInputFormat();
      input.setClassIndex(Math.min(expected.classIndex(), input.numAttributes() - 1));
      if (!expected.equalHeaders(input)) {
        throw Refusal.format(
            "The data's attributes differ from those that %s was trained on.",
            filter.getClass().getSimpleName());
      }
      input = Filter.useFilter(input, Filter.makeCopy(filter));
    }
    Schema schema =
        this instanceof Atoms atoms
            ? atoms.model().schema()
            : ((Predictor) this).classifier().schema();
    String target = input.classIndex() < 0 ? "" : input.classAttribute().name();
    if (schema.hasNames()
        && schema.attributes().stream().anyMatch(a -> a.isCoded() && a.name().equals(target))) {
      input.setClassIndex(-1);
    }
    return input;
  }
}
