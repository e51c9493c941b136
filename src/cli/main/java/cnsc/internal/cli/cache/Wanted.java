package cnsc.internal.cli.cache;

import cnsc.Absent;
import cnsc.Model;
import cnsc.Patches;
import cnsc.spi.Choices;
import cnsc.spi.Setting;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The columns that a command needs.
 *
 * @param spellings the lists of names that they may go by, or none if they are taken by position
 * @param width their number, or 0 for all numeric ones
 * @param zeros what a cell is that a sparse file does not list, or null if the data is to tell
 * @param makesIndicators whether the command fills a column named attribute=label from that
 *     attribute
 * @param image the shape that pictures must have, if it is known
 */
public record Wanted(
    List<List<String>> spellings,
    int width,
    Absent absent,
    Choices.@Nullable Zeros zeros,
    boolean makesIndicators,
    @Nullable Patches image) {
  /** Columns that the file must hold itself. */
  public Wanted(
      List<List<String>> spellings, int width, Absent absent, Choices.@Nullable Zeros zeros) {
    this(spellings, width, absent, zeros, false, null);
  }

  /** All columns of measurements. */
  public static Wanted all(Choices.@Nullable Zeros zeros) {
    return new Wanted(List.of(), 0, Absent.ERROR, zeros);
  }

  /** The attributes that a model codes. */
  public static Wanted by(Model model) {
    return new Wanted(
        model.hasNames() ? List.of(model.attributeNames()) : List.of(),
        model.attributes(),
        model.absent(),
        Setting.ZEROS.parse(Setting.ZEROS.textIn(model.options())),
        false,
        model.patches().orElse(null));
  }

  /** The first spelling that has the most of a file's names, or no names. */
  public List<String> namesIn(List<String> present) {
    Set<String> found = new HashSet<>(present);
    return spellings.stream()
        .max(Comparator.comparingLong(names -> names.stream().filter(found::contains).count()))
        .orElse(List.of());
  }
}
