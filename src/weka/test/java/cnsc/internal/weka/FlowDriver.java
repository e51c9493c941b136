package cnsc.internal.weka;

import java.util.regex.Pattern;
import weka.core.WekaPackageManager;
import weka.gui.knowledgeflow.TemplateManager;
import weka.knowledgeflow.Flow;
import weka.knowledgeflow.FlowRunner;
import weka.knowledgeflow.JSONFlowUtils;
import weka.knowledgeflow.StepManagerImpl;
import weka.knowledgeflow.steps.TextViewer;

/**
 * Runs the installed templates without a display, and prints what their text viewers receive. The
 * first argument is a pattern for their titles. The others are pairs: a file of the examples, and
 * the file to load in its place.
 */
final class FlowDriver {
  private static final String EXAMPLES = "${WEKA_HOME}/packages/cnsc/examples/data/";

  private FlowDriver() {}

  public static void main(String[] arguments) throws Exception {
    WekaPackageManager.loadPackages(false);
    TemplateManager templates = new TemplateManager();
    for (String title : templates.getPluginTemplateDescriptions()) {
      if (!Pattern.compile(arguments[0]).matcher(title).find()) {
        continue;
      }
      Flow flow = templates.getTemplateFlow(title);
      String json = flow.toJSON();
      for (int a = 1; a < arguments.length; a += 2) {
        json = json.replace(EXAMPLES + arguments[a], arguments[a + 1]);
      }
      flow = JSONFlowUtils.JSONToFlow(json, false);
      FlowRunner runner = new FlowRunner();
      runner.setFlow(flow);
      runner.run();
      runner.waitUntilFinished();
      System.out.println(title);
      for (StepManagerImpl step : flow.getSteps()) {
        if (step.getManagedStep() instanceof TextViewer viewer) {
          viewer.getResults().values().forEach(System.out::println);
        }
      }
    }
    System.exit(0);
  }
}
