package cnsc;

import cnsc.internal.prepare.ColumnDrift;
import cnsc.spi.Refusal;
import cnsc.spi.Row;
import cnsc.spi.Table;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Compares the rows that are scored with the {@link Schema#usual usual values} of the training
 * rows, and words one warning for a batch whose labels, gaps or ranges have clearly changed. It
 * changes no score. Models of image patches, and those of releases 1 to 3, give no warning.
 *
 * <p>Batches of one row are taken for a stream, and are judged together. A stream gets a further
 * warning only for an attribute that it has not named yet. Threads may share {@link #check}.
 */
public final class Drift {
  /** A warning says what has changed for so many attributes, and names four times as many. */
  private static final int DESCRIBED = 5;

  private final Schema schema;
  private final NamedColumns named;
  private final boolean zerosAreMissing;
  private final @Nullable ColumnDrift[] columns;
  private final Row row = new Row();
  private final Set<String> namedInStream = new HashSet<>();
  private long counted;
  private long inBatch;
  private boolean hasFarValue;

  private Drift(Schema schema, Absent absent, boolean zerosAreMissing, boolean hasPatches) {
    this.schema = schema;
    this.zerosAreMissing = zerosAreMissing;
    named = new NamedColumns(schema, absent);
    columns = new ColumnDrift[hasPatches ? 0 : schema.usual().size()];
  }

  /** A check of the rows that a model encodes or clusters. */
  public static Drift of(Model model) {
    boolean zerosAreMissing = model.fitted().dictionary().preparation().zerosAreMissing();
    return new Drift(model.schema(), model.absent(), zerosAreMissing, model.patches().isPresent());
  }

  /** A check of the rows that a classifier predicts. */
  public static Drift of(Classifier classifier) {
    return new Drift(classifier.schema(), Absent.ERROR, false, classifier.patches().isPresent());
  }

  /** The warning for a batch of rows in memory, if it needs one. */
  public synchronized Optional<String> check(Rows batch) {
    add(batch);
    return finish();
  }

  /** Adds rows in memory to a batch that comes in parts. */
  public synchronized void add(Rows part) {
    if (columns.length == 0) {
      return;
    }
    Table table = named.matched(part);
    if (table.size() > 0 && table.width() != columns.length) {
      throw Refusal.format(
          "The rows have %s values and the model %s attributes: give a value for each.",
          table.width(), columns.length);
    }
    for (int i = 0; i < table.size(); i++) {
      if (inBatch++ == 1 && counted > 1) {
        // This batch is no part of the stream before it. Its first row is still in the buffer.
        clear();
        count();
      }
      table.read(i, row);
      count();
    }
  }

  /** Ends the batch that {@link #add} was given, and returns its warning, if it needs one. */
  public synchronized Optional<String> finish() {
    boolean whole = inBatch > 1;
    // A judgement reads every column, so a stream gets one each time that its length has doubled.
    boolean due =
        whole
            || (inBatch == 1
                && (Long.bitCount(counted) == 1 || (hasFarValue && namedInStream.isEmpty())));
    inBatch = 0;
    Map<String, String> changes = due ? changes(whole) : Map.of();
    if (whole || counted >= ColumnDrift.WINDOW) {
      clear();
    }
    boolean isNews = whole ? !changes.isEmpty() : namedInStream.addAll(changes.keySet());
    return isNews ? Optional.of(warning(changes)) : Optional.empty();
  }

  private void clear() {
    Arrays.fill(columns, null);
    counted = 0;
    hasFarValue = false;
  }

  private void count() {
    counted++;
    for (int t = 0; t < row.count(); t++) {
      double value = row.value(t);
      if (zerosAreMissing ? Row.isListed(value) : value != 0) {
        ColumnDrift column = column(row.column(t));
        columns[row.column(t)] = column;
        hasFarValue |= column.add(value);
      }
    }
  }

  private ColumnDrift column(int index) {
    ColumnDrift known = columns[index];
    return known != null ? known : new ColumnDrift(schema, index, zerosAreMissing);
  }

  /** The changed attributes' names, each with what has changed. */
  private Map<String, String> changes(boolean whole) {
    Map<String, String> changes = new LinkedHashMap<>();
    ColumnDrift.Batch batch = new ColumnDrift.Batch(counted, whole);
    int next = 0;
    for (Schema.Attribute attribute : schema.attributes()) {
      int width = attribute.isNominal() ? attribute.labels().size() : 1;
      for (int label = 0; attribute.isCoded() && label < width; label++) {
        Optional<String> change = column(next++).change(attribute, label, batch);
        if (change.isPresent()) {
          changes.putIfAbsent(
              attribute.name().isEmpty() ? "attribute " + next : "'" + attribute.name() + "'",
              change.get());
        }
      }
    }
    return changes;
  }

  private static String warning(Map<String, String> changes) {
    List<String> names = List.copyOf(changes.keySet());
    List<String> parts = new ArrayList<>();
    names.stream().limit(DESCRIBED).forEach(name -> parts.add(name + " " + changes.get(name)));
    int shown = Math.min(names.size(), 4 * DESCRIBED);
    if (shown > DESCRIBED) {
      String more = names.size() > shown ? " and " + (names.size() - shown) + " more" : "";
      parts.add("also " + String.join(", ", names.subList(DESCRIBED, shown)) + more);
    }
    return "The data differs from the training data, so the results may be wrong: "
        + String.join("; ", parts)
        + ". Check its units and labels, or train anew.";
  }
}
