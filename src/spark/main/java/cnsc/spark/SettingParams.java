package cnsc.spark;

import static java.util.Objects.requireNonNull;

import cnsc.internal.fit.Sample;
import cnsc.internal.options.Setting;
import cnsc.internal.options.Settings;
import java.io.Serializable;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.spark.ml.param.DoubleParam;
import org.apache.spark.ml.param.IntParam;
import org.apache.spark.ml.param.LongParam;
import org.apache.spark.ml.param.Param;
import org.apache.spark.ml.param.Params;

/** The core's options as Spark's parameters. Numbers are numbers, and a choice is its word. */
final class SettingParams implements Serializable {
  private static final long serialVersionUID = 1;
  private static final List<Setting<?>> OFFERED =
      Stream.concat(
              Setting.ALL.stream().filter(setting -> setting != Setting.FIXED),
              Stream.of(Sample.ROWS))
          .toList();

  private final LinkedHashMap<String, Param<Object>> params = new LinkedHashMap<>();

  SettingParams(String owner) {
    OFFERED.forEach(setting -> params.put(setting.name(), create(owner, setting)));
  }

  static Object checked(String name, Object value) {
    return forSpark(named(name).parse(value.toString()));
  }

  static String reworded(String message) {
    return Setting.reworded(message, Setting::name);
  }

  Param<Object> param(String name) {
    return requireNonNull(params.get(named(name).name()));
  }

  Map<Param<Object>, Object> defaults() {
    Map<Param<Object>, Object> defaults = new LinkedHashMap<>();
    OFFERED.forEach(setting -> defaults.put(param(setting.name()), forSpark(setting.byDefault())));
    return defaults;
  }

  Settings settings(Params owner) {
    Settings settings = Settings.DEFAULTS;
    for (Setting<?> setting : OFFERED) {
      settings = settings.withText(setting, owner.getOrDefault(param(setting.name())).toString());
    }
    return settings.requireConsistent();
  }

  private static Setting<?> named(String name) {
    return OFFERED.stream()
        .filter(setting -> setting.name().equals(name))
        .findFirst()
        .orElseThrow(
            () ->
                new IllegalArgumentException(
                    "There is no option '"
                        + name
                        + "': use one of "
                        + OFFERED.stream().map(Setting::name).toList()
                        + "."));
  }

  private static Object forSpark(Object value) {
    return value instanceof Number ? value : value.toString();
  }

  private static Param<Object> create(String owner, Setting<?> setting) {
    if (setting.type() == Integer.class) {
      return new IntParam(owner, setting.name(), setting.help());
    }
    if (setting.type() == Long.class) {
      return new LongParam(owner, setting.name(), setting.help());
    }
    return setting.type() == Double.class
        ? new DoubleParam(owner, setting.name(), setting.help())
        : new Param<>(owner, setting.name(), setting.help());
  }
}
