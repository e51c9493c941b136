package cnsc.elki;

import elki.database.Database;
import elki.evaluation.Evaluator;
import elki.logging.Logging;
import elki.result.Metadata;
import elki.utilities.documentation.Description;
import elki.utilities.documentation.Title;
import java.util.List;

/** Adds the filter's atoms to the results, where the result writer finds them. */
@Title("CNSC atoms")
@Description("Adds the atoms of the filter cnsc to the results, with their descriptions.")
public final class CNSCAtomsEvaluator implements Evaluator {
  private static final Logging LOG = Logging.getLogger(CNSCAtomsEvaluator.class);

  public CNSCAtomsEvaluator() {}

  @Override
  public void processNewResult(Object result) {
    if (result instanceof Database) {
      List<CNSCAtoms> found = CNSCAtoms.in(result);
      if (found.isEmpty()) {
        LOG.warning(
            "There are no atoms to add: give -dbc.filter cnsc, after any filter that makes new"
                + " dimensions.");
      }
      found.stream()
          .filter(atoms -> !Metadata.hierarchyOf(atoms).iterParents().valid())
          .forEach(Metadata.hierarchyOf(result)::addChild);
    }
  }
}
