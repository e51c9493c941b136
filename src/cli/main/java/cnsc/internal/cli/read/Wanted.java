package cnsc.internal.cli.read;

import cnsc.Model;
import cnsc.internal.host.Choices;
import java.util.List;

/**
 * The columns that a command needs.
 *
 * @param names theirs, or none if they are taken by position
 * @param width their number, or 0 for all numeric ones
 */
public record Wanted(List<String> names, int width, Choices.Absent absent) {
  public static final Wanted ALL = new Wanted(List.of(), 0, Choices.Absent.ERROR);

  /** The attributes that a model codes. */
  public static Wanted by(Model model) {
    return new Wanted(
        model.hasNames() ? model.attributeNames() : List.of(),
        model.attributes(),
        Choices.as(Choices.Absent.class, model.absent()));
  }
}
