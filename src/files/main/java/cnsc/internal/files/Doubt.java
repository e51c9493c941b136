package cnsc.internal.files;

/** Text that cannot be read for sure. A host with reading options names them as a second remedy. */
public final class Doubt extends IllegalArgumentException {
  private static final long serialVersionUID = 1;

  private final String withoutOptions;

  /** Takes what is wrong, the edit of the file that settles it, and the options that do. */
  Doubt(String problem, String edit, String options) {
    super(problem + ": " + edit + ", or " + options + ".");
    withoutOptions = problem + ": " + edit + ".";
  }

  /** The message for a host that has no reading options. */
  public String withoutOptions() {
    return withoutOptions;
  }
}
