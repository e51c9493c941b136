package cnsc.internal.cli.read;

import java.util.List;

/**
 * The columns that a command needs.
 *
 * @param names theirs, or none if they are taken by position
 * @param width their number, or 0 for all numeric ones
 */
public record Wanted(List<String> names, int width) {
  public static final Wanted ALL = new Wanted(List.of(), 0);
}
