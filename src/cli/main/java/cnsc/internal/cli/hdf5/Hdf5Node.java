package cnsc.internal.cli.hdf5;

import cnsc.internal.cli.input.Reading;
import io.jhdf.api.Dataset;
import io.jhdf.api.Group;
import io.jhdf.api.Node;
import io.jhdf.api.dataset.ChunkedDataset;
import java.lang.reflect.Array;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.IntToDoubleFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * A group or an array in an HDF5 file. Whatever jHDF throws becomes one line that names the place.
 * Links are not followed, so no other file is opened.
 */
public record Hdf5Node(Node node, String path) {
  /** Damage can make jHDF throw anything, recurse without end, or ask for an absurd array. */
  public static <T> T guarded(String path, Supplier<T> call) {
    try {
      return call.get();
    } catch (RuntimeException | StackOverflowError | OutOfMemoryError e) {
      String found = Objects.requireNonNullElse(e.getMessage(), "bytes that make no sense");
      throw new IllegalArgumentException(
          "valid HDF5 is expected at '"
              + printable(path.isEmpty() ? "/" : path)
              + "', but reading it gave \""
              + printable(found)
              + "\": "
              + (e instanceof OutOfMemoryError
                  ? "copy it again, or raise -Xmx."
                  : "copy it again, or save it with gzip or no compression."),
          e);
    }
  }

  private static String printable(String text) {
    return text.replaceAll("[\\p{Cc}\\p{Zl}\\p{Zp}]", "?");
  }

  /** The error for a node that is not what its format prescribes. */
  IllegalArgumentException unexpected(String found, String expected) {
    return new IllegalArgumentException(
        printable(
            "'"
                + (path.isEmpty() ? "/" : path)
                + "' has "
                + found
                + ", but should have "
                + expected
                + ": copy the file again, or save it anew."));
  }

  boolean isGroup() {
    return node instanceof Group;
  }

  private Map<String, Node> children() {
    return node instanceof Group group ? guarded(path, group::getChildren) : Map.of();
  }

  public List<String> names() {
    return children().keySet().stream().sorted().toList();
  }

  /** A few of the members' names, for a message. */
  public String contents() {
    return names().isEmpty() ? "no members" : printable(Reading.some(names()));
  }

  public boolean has(String name) {
    return children().containsKey(name);
  }

  public Hdf5Node get(String name) {
    Node child = children().get(name);
    if (child == null) {
      throw unexpected(contents(), "'" + name + "'");
    }
    return new Hdf5Node(child, path + "/" + name);
  }

  /** The values of the first of these attributes that the node has, as text; else none. */
  List<String> attribute(String... names) {
    return guarded(
        path,
        () ->
            Arrays.stream(names)
                .map(node::getAttribute)
                .filter(Objects::nonNull)
                .findFirst()
                .filter(found -> !found.isEmpty())
                .map(found -> asTexts(found.getData()))
                .orElse(List.of()));
  }

  private Dataset dataset() {
    if (node instanceof Dataset dataset) {
      return dataset;
    }
    throw unexpected(isGroup() ? contents() : "a link", "an array");
  }

  /** The lengths of an array, which must have so many axes. */
  long[] shape(int axes) {
    long[] shape = guarded(path, dataset()::getDimensionsAsLong);
    if (shape.length != axes) {
      throw unexpected(shape.length + " axes", String.valueOf(axes));
    }
    return shape;
  }

  /** Checks a list's length, before anything of that length is made. */
  Hdf5Node ofLength(long length) {
    if (shape(1)[0] != length) {
      throw unexpected(shape(1)[0] + " values", String.valueOf(length));
    }
    return this;
  }

  /** How far one compressed chunk reaches along the first axis; 1 without chunks. */
  int chunkLength() {
    return node instanceof ChunkedDataset chunked
        ? Math.max(1, guarded(path, () -> chunked.getChunkDimensions()[0]))
        : 1;
  }

  /** A box of the array, by position in row-major order. */
  IntToDoubleFunction numbers(long[] corner, int... lengths) {
    Dataset dataset = dataset();
    // jHDF cannot slice the tiny arrays that lie in their header.
    Object values =
        guarded(
            path,
            () ->
                Arrays.equals(
                            dataset.getDimensionsAsLong(),
                            Arrays.stream(lengths).asLongStream().toArray())
                        && !dataset.isEmpty()
                    ? dataset.getDataFlat()
                    : dataset.getData(corner, lengths));
    if (values instanceof Object[] lines && lines[0].getClass().isArray()) {
      IntToDoubleFunction[] byLine =
          Arrays.stream(lines).map(this::asNumbers).toArray(IntToDoubleFunction[]::new);
      return i -> byLine[i / lengths[1]].applyAsDouble(i % lengths[1]);
    }
    return asNumbers(values);
  }

  private IntToDoubleFunction asNumbers(Object values) {
    if (values instanceof float[] floats) {
      return i -> floats[i];
    } else if (values instanceof int[] ints) {
      return i -> ints[i];
    } else if (values instanceof Number[] unsignedLongs) {
      return i -> unsignedLongs[i].doubleValue();
    } else if (values instanceof String[] words
        && Set.of("TRUE", "FALSE").containsAll(Arrays.asList(words))) {
      return i -> words[i].equals("TRUE") ? 1 : 0;
    } else if (values.getClass().isArray() && !(values instanceof Object[])) {
      return i -> Array.getDouble(values, i);
    }
    throw unexpected("text or records", "numbers");
  }

  /** A whole list, as text. */
  List<String> texts() {
    Dataset dataset = dataset();
    return shape(1)[0] == 0 ? List.of() : guarded(path, () -> asTexts(dataset.getData()));
  }

  /** A list of records, as the text of each field. */
  Map<String, List<String>> fields() {
    Dataset dataset = dataset();
    if (!(guarded(path, dataset::getData) instanceof Map<?, ?> found) || found.isEmpty()) {
      throw unexpected("plain values", "records");
    }
    Map<String, List<String>> fields = new LinkedHashMap<>();
    found.forEach((name, values) -> fields.put(name.toString(), asTexts(values)));
    return fields;
  }

  private static List<String> asTexts(Object values) {
    return values.getClass().isArray()
        ? IntStream.range(0, Array.getLength(values))
            .mapToObj(i -> String.valueOf(Array.get(values, i)))
            .toList()
        : List.of(values.toString());
  }
}
