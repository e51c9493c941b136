package cnsc.internal.cli.hdf5;

import cnsc.internal.cli.input.Reading;
import cnsc.spi.Refusal;
import io.jhdf.Constants;
import io.jhdf.HdfFile;
import io.jhdf.ObjectHeader;
import io.jhdf.api.Group;
import io.jhdf.api.Node;
import io.jhdf.api.dataset.ChunkedDataset;
import io.jhdf.dataset.DatasetBase;
import io.jhdf.dataset.DatasetReader;
import io.jhdf.object.datatype.CompoundDataType;
import io.jhdf.object.datatype.DataType;
import io.jhdf.object.message.LinkInfoMessage;
import io.jhdf.object.message.LinkMessage;
import io.jhdf.storage.HdfBackingStorage;
import java.lang.reflect.Array;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntToDoubleFunction;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;

/**
 * A group or an array in an HDF5 file. Whatever jHDF throws becomes one line that names the place.
 * Links are not followed, so no other file is opened.
 */
final class Hdf5Node {
  private final HdfFile file;
  private final Node node;
  private final String path;
  private @Nullable Map<String, Hdf5Node> children;
  private @Nullable ArrayBytes bytes;

  /** The root of a file. */
  Hdf5Node(HdfFile file) {
    this(file, file, "/");
  }

  private Hdf5Node(HdfFile file, Node node, String path) {
    this.file = file;
    this.node = node;
    this.path = path;
  }

  /** Damage can make jHDF throw anything, recurse without end, or ask for an absurd array. */
  static <T> T guarded(String path, Supplier<T> call) {
    try {
      return call.get();
    } catch (RuntimeException | StackOverflowError | OutOfMemoryError e) {
      String found =
          Objects.requireNonNullElse(
              ExceptionUtils.getRootCause(e).getMessage(), "bytes that make no sense");
      String remedy =
          e instanceof OutOfMemoryError
              ? "raise -Xmx"
              : "save it in the default file version, with gzip or no compression";
      throw new IllegalArgumentException(
          "valid HDF5 is expected at '%s', but reading it gave \"%s\": copy it again, or %s."
              .formatted(path, found, remedy),
          e);
    }
  }

  /** The error for a node that is not what its format prescribes. */
  IllegalArgumentException unexpected(String found, String expected) {
    return Refusal.format(
        "'%s' has %s, but should have %s: copy the file again, or save it anew.",
        path, found, expected);
  }

  String path() {
    return path;
  }

  boolean isGroup() {
    return node instanceof Group;
  }

  private Map<String, Hdf5Node> children() {
    if (children == null) {
      Map<String, Hdf5Node> found = new HashMap<>();
      String folder = path.endsWith("/") ? path : path + "/";
      guarded(path, this::members)
          .forEach((name, member) -> found.put(name, new Hdf5Node(file, member, folder + name)));
      children = found;
    }
    return children;
  }

  private Map<String, Node> members() {
    if (!(node instanceof Group group)) {
      return Map.of();
    }
    ObjectHeader header = ObjectHeader.readObjectHeader(storage(), node.getAddress());
    for (LinkInfoMessage links : header.getMessagesOfType(LinkInfoMessage.class)) {
      if (links.getBTreeNameIndexAddress() != Constants.UNDEFINED_ADDRESS) {
        return LargeGroup.links(links, storage()).stream()
            .filter(link -> link.getLinkType() == LinkMessage.LinkType.HARD)
            .collect(
                Collectors.toMap(
                    LinkMessage::getLinkName,
                    link -> file.getNodeByAddress(link.getHardLinkAddress())));
      }
    }
    return group.getChildren();
  }

  private HdfBackingStorage storage() {
    return file.getHdfBackingStorage();
  }

  List<String> names() {
    return children().keySet().stream().sorted().toList();
  }

  /** A few of the members' names, for a message. */
  String contents() {
    return names().isEmpty() ? "no members" : Reading.some(names());
  }

  boolean has(String name) {
    return find(name).isPresent();
  }

  Hdf5Node get(String name) {
    return find(name).orElseThrow(() -> unexpected(contents(), "'" + name + "'"));
  }

  /**
   * A member, if there is one. As everywhere in HDF5, a slash in the name leads into a subgroup.
   */
  Optional<Hdf5Node> find(String name) {
    Optional<Hdf5Node> found = Optional.of(this);
    for (String step : StringUtils.split(name, '/')) {
      found = found.map(parent -> parent.children().get(step));
    }
    return found.filter(member -> !member.equals(this));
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
                .map(a -> Texts.of(a.getDataType(), a.getBuffer(), (int) a.getSize(), storage()))
                .orElse(List.of()));
  }

  private DatasetBase dataset() {
    if (node instanceof DatasetBase dataset) {
      return dataset;
    }
    throw unexpected(isGroup() ? contents() : "a link", "an array");
  }

  private ByteBuffer lines(long first, int count) {
    if (bytes == null) {
      bytes = new ArrayBytes(dataset(), storage());
    }
    return bytes.lines(first, count);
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

  /** Some whole lines of the array, by position in row-major order. */
  double[] numbers(long first, int count) {
    DataType type = dataset().getDataType();
    Object values =
        guarded(
            path,
            () -> {
              ByteBuffer lines = lines(first, count);
              return DatasetReader.readDataset(
                  type, lines, lines.remaining() / type.getSize(), storage());
            });
    if (values instanceof double[] doubles) {
      return doubles;
    }
    double[] numbers = new double[Array.getLength(values)];
    if (values instanceof float[] floats) {
      for (int i = 0; i < floats.length; i++) {
        numbers[i] = floats[i];
      }
    } else if (values instanceof int[] ints) {
      for (int i = 0; i < ints.length; i++) {
        numbers[i] = ints[i];
      }
    } else {
      Arrays.setAll(numbers, reader(values));
    }
    return numbers;
  }

  private IntToDoubleFunction reader(Object values) {
    if (values instanceof Number[] unsignedLongs) {
      return i -> unsignedLongs[i].doubleValue();
    } else if (values instanceof String[] words
        && Set.of("TRUE", "FALSE").containsAll(Arrays.asList(words))) {
      return i -> words[i].equals("TRUE") ? 1 : 0;
    } else if (values instanceof long[] longs) {
      return i -> (double) longs[i];
    } else if (!(values instanceof Object[])) {
      return i -> Array.getDouble(values, i);
    }
    throw unexpected("text or records", "numbers");
  }

  /** A whole list, as text. */
  List<String> texts() {
    DataType type = dataset().getDataType();
    int count = (int) shape(1)[0];
    return guarded(path, () -> Texts.of(type, lines(0, count), count, storage()));
  }

  /** A list of records, as the text of each field. */
  Map<String, List<String>> fields() {
    if (!(dataset().getDataType() instanceof CompoundDataType type)
        || type.getMembers().isEmpty()) {
      throw unexpected("plain values", "records");
    }
    int count = (int) shape(1)[0];
    return guarded(path, () -> fields(type, lines(0, count), count));
  }

  private Map<String, List<String>> fields(CompoundDataType type, ByteBuffer records, int count) {
    Map<String, List<String>> fields = new LinkedHashMap<>();
    for (CompoundDataType.CompoundDataMember field : type.getMembers()) {
      int size = field.getDataType().getSize();
      ByteBuffer column = ByteBuffer.allocate(count * size);
      for (int i = 0; i < count; i++) {
        column.put(records.slice(i * type.getSize() + field.getOffset(), size));
      }
      fields.put(field.getName(), Texts.of(field.getDataType(), column.flip(), count, storage()));
    }
    return fields;
  }
}
