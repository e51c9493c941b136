package cnsc.internal.math;

import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Temporary. */
public final class Tune {
  private Tune() {}

  public static int i(String name, int value) {
    return Integer.getInteger(name, value);
  }

  public static double d(String name, double value) {
    String s = System.getProperty(name);
    return s == null ? value : Double.parseDouble(s);
  }

  public static final Map<String, Double> LAPS = new LinkedHashMap<>();
  private static long last;

  public static void lap(@Nullable String name) {
    long now = System.nanoTime();
    if (name != null) {
      LAPS.merge(name, (now - last) / 1e6, Double::sum);
    }
    last = now;
  }
}
