package cnsc.internal.store;

import cnsc.Schema;
import cnsc.Schema.Attribute;
import cnsc.Schema.Kind;
import cnsc.Schema.Role;
import cnsc.Schema.Usual;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** The section that holds the schema, in the files of models and of classifiers. */
public final class SchemaSection {
  private static final String NAME = "schema";

  private SchemaSection() {}

  /** Some sections, and that of a schema. */
  public static Map<String, byte[]> add(Schema schema, Map<String, byte[]> sections) {
    FieldWriter out = new FieldWriter();
    writeRuns(
        schema.attributes(),
        out,
        attribute ->
            out.text(attribute.name())
                .text(attribute.kind().name())
                .texts(attribute.labels())
                .text(attribute.role().name()));
    writeRuns(
        schema.usual(),
        out,
        usual ->
            out.number(usual.mean())
                .number(usual.deviation())
                .number(usual.least())
                .number(usual.most())
                .number(usual.gaps()));
    if (schema.measuredRows() > 0) {
      out.integer(schema.measuredRows());
    }
    Map<String, byte[]> all = new HashMap<>(sections);
    all.put(NAME, out.toBytes());
    return all;
  }

  /** The schema among some sections. Files of releases 1 to 3 have none. */
  public static Optional<Schema> in(Map<String, byte[]> sections) {
    return Optional.ofNullable(sections.get(NAME)).map(bytes -> read(ByteBuffer.wrap(bytes)));
  }

  private static Schema read(ByteBuffer bytes) {
    FieldReader in = new FieldReader(bytes);
    List<Attribute> attributes =
        readRuns(
            in,
            () ->
                new Attribute(
                    in.text(), Kind.valueOf(in.text()), in.texts(), Role.valueOf(in.text())));
    List<Usual> usual =
        readRuns(
            in, () -> new Usual(in.number(), in.number(), in.number(), in.number(), in.number()));
    return Schema.of(attributes).with(usual, bytes.hasRemaining() ? in.integer() : 0);
  }

  /** Equal neighbours are written once, as sparse data may have millions of unused columns. */
  private static <T> void writeRuns(List<T> items, FieldWriter out, Consumer<T> writer) {
    int start = 0;
    for (int end = 1; end <= items.size(); end++) {
      if (end == items.size() || !items.get(end).equals(items.get(start))) {
        out.integer(end - start);
        writer.accept(items.get(start));
        start = end;
      }
    }
    out.integer(0);
  }

  private static <T> List<T> readRuns(FieldReader in, Supplier<T> reader) {
    List<T> items = new ArrayList<>();
    for (int length = in.integer(); length > 0; length = in.integer()) {
      items.addAll(Collections.nCopies(length, reader.get()));
    }
    return items;
  }
}
