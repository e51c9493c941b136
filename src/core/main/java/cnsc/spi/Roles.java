package cnsc.spi;

import cnsc.Nominal;
import cnsc.Schema.Attribute;
import java.util.Set;

/** Whether nominal attributes are coded. */
public final class Roles {
  public static final Setting<Nominal> NOMINAL = nominal(Nominal.CODE);

  private Roles() {}

  /** The option nominal, for a host with this default. */
  public static Setting<Nominal> nominal(Nominal byDefault) {
    return Setting.choice(
        "nominal",
        byDefault,
        "What to do with nominal attributes: code them, as an indicator for each label, or pass"
            + " them through.");
  }

  /** Whether another attribute has the name of one of this one's indicators. */
  public static boolean isExpanded(Attribute attribute, Set<String> names) {
    return attribute.isNominal() && attribute.columnNames().stream().anyMatch(names::contains);
  }
}
