package cnsc.internal.store;

import cnsc.Description;
import cnsc.Description.Label;
import cnsc.Description.Mean;
import cnsc.Description.Trait;
import java.util.List;
import java.util.stream.Stream;

/** The descriptions that were measured on a table, as the fields of a model file. */
public final class TraitSection {
  private TraitSection() {}

  /** Each trait is its attribute with any label, its figure and that of all rows. */
  public static FieldWriter write(List<Description> descriptions, FieldWriter out) {
    out.integer(descriptions.size());
    for (Description description : descriptions) {
      out.integer(description.traits().size());
      for (Trait trait : description.traits()) {
        if (trait instanceof Label label) {
          out.texts(List.of(label.attribute(), label.label()))
              .number(label.share())
              .number(label.overall());
        } else {
          Mean mean = (Mean) trait;
          out.texts(List.of(mean.attribute())).number(mean.mean()).number(mean.overall());
        }
      }
    }
    return out;
  }

  /** The inverse of {@link #write}. */
  public static List<Description> read(FieldReader in) {
    return Stream.generate(() -> description(in)).limit(in.count(Integer.BYTES)).toList();
  }

  private static Description description(FieldReader in) {
    return new Description(
        Stream.generate(() -> trait(in)).limit(in.count(Integer.BYTES)).toList());
  }

  private static Trait trait(FieldReader in) {
    List<String> names = in.texts();
    return names.size() > 1
        ? new Label(names.get(0), names.get(1), in.number(), in.number())
        : new Mean(names.get(0), in.number(), in.number());
  }
}
