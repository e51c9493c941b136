package cnsc.elki;

import cnsc.Description;
import elki.data.model.SimplePrototypeModel;
import elki.result.textwriter.TextWriterStream;
import elki.utilities.io.FormatUtil;
import java.util.List;
import java.util.stream.Collectors;

/**
 * A cluster's number, description and centre. The prototype is the centre, in the relation's own
 * dimensions and units. It is null where the numbers lie in several relations, because ELKI's
 * visualiser would draw it in each of them.
 *
 * <p>This is no MeanModel, which ELKI's evaluators would take for the centroid of the members even
 * if the centre is a saved one.
 */
public final class CNSCClusterModel extends SimplePrototypeModel<double[]> {
  private final int number;
  private final Description description;
  private final List<double[]> centres;

  CNSCClusterModel(int number, Description description, List<double[]> centres) {
    super(centres.size() == 1 ? centres.get(0) : null);
    this.number = number;
    this.description = description;
    this.centres = centres;
  }

  /** The cluster's number in the model, from 0, which is also its place in the memberships. */
  public int number() {
    return number;
  }

  /** How the cluster's training rows differ from the others. */
  public Description description() {
    return description;
  }

  /** The centre in each relation of vectors, in the database's order. */
  public List<double[]> centres() {
    return centres;
  }

  @Override
  protected String prototypeToString() {
    return centres.stream().map(FormatUtil::format).collect(Collectors.joining(", "));
  }

  @Override
  public void writeToText(TextWriterStream out, String label) {
    super.writeToText(out, label);
    out.commentPrintLn("Cluster description: " + description);
  }
}
