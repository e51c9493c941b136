package cnsc.internal.weka;

import java.lang.reflect.Field;
import java.util.List;
import javax.swing.AbstractButton;

/**
 * Tells whether Weka is training for a fold or a split. Weka hands a scheme such rows as it does a
 * whole table, so only the caller shows the difference.
 */
public final class Resampling {
  private static final String EXPLORER = "weka.gui.explorer.ClassifierPanel";
  private static final List<String> EXPLORER_CHOICES = List.of("m_CVBut", "m_PercentBut");

  /** How the names of the Experimenter's classes for folds and splits begin. */
  private static final List<String> EXPERIMENTS =
      List.of("weka.experiment.CrossValidation", "weka.experiment.RandomSplit");

  private Resampling() {}

  /** Throws in a fold or a split, whose test rows a model that learned the class may have seen. */
  public static void refuseLoaded(String subject) throws ReflectiveOperationException {
    if (isRunning()) {
      throw new IllegalArgumentException(
          subject
              + " from loadModel may have learned the rows that a fold or a split holds out:"
              + " clear loadModel, or test it on a whole file of new rows.");
    }
  }

  private static boolean isRunning() throws ReflectiveOperationException {
    return StackWalker.getInstance().walk(calls -> calls.anyMatch(Resampling::resamples))
        || isChosenInExplorer(Thread.currentThread());
  }

  private static boolean resamples(StackWalker.StackFrame call) {
    return call.getMethodName().equals("crossValidateModel")
        || EXPERIMENTS.stream().anyMatch(call.getClassName()::startsWith);
  }

  /** The Explorer runs every kind of test in one method of a thread, which holds its panel. */
  private static boolean isChosenInExplorer(Thread thread) throws ReflectiveOperationException {
    for (Field panel : thread.getClass().getDeclaredFields()) {
      if (panel.getType().getName().equals(EXPLORER)) {
        for (String choice : EXPLORER_CHOICES) {
          Object button = read(panel.getType().getDeclaredField(choice), read(panel, thread));
          if (((AbstractButton) button).isSelected()) {
            return true;
          }
        }
      }
    }
    return false;
  }

  private static Object read(Field field, Object owner) throws IllegalAccessException {
    field.setAccessible(true);
    return field.get(owner);
  }
}
