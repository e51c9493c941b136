package cnsc.spark;

import static java.util.Objects.requireNonNull;

import cnsc.Options;
import cnsc.spi.Choices;
import cnsc.spi.Refusal;
import cnsc.spi.Roles;
import cnsc.spi.Setting;
import java.io.Serializable;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.spark.ml.param.BooleanParam;
import org.apache.spark.ml.param.DoubleParam;
import org.apache.spark.ml.param.IntParam;
import org.apache.spark.ml.param.LongParam;
import org.apache.spark.ml.param.Param;
import org.apache.spark.ml.param.Params;
import org.jspecify.annotations.Nullable;

/** The core's options as Spark's parameters. Numbers are numbers, and a choice is its word. */
final class SettingParams implements Serializable {
  private static final long serialVersionUID = 1;

  /** A parameter is named as the option is. */
  static final UnaryOperator<String> SPELLING = UnaryOperator.identity();

  private static final List<Setting<?>> OFFERED =
      Stream.concat(Setting.IN_PASSES.stream(), Stream.of(Roles.NOMINAL))
          .filter(setting -> !Setting.OF_GIVEN_ATOMS.contains(setting))
          .toList();

  private final LinkedHashMap<String, Param<Object>> params = new LinkedHashMap<>();

  SettingParams(String owner) {
    OFFERED.forEach(setting -> params.put(setting.name(), create(owner, setting)));
  }

  /**
   * Converts a number, a word or a constant to the named parameter's type. Null gives its default.
   */
  static Object checked(String name, @Nullable Object value) {
    Setting<?> setting = named(name);
    return inOwnWords(
        () -> forSpark(value == null ? setting.byDefault() : setting.parse(value.toString())));
  }

  /** Calls the core, whose errors then name the options as Spark does. */
  static <T> T inOwnWords(Supplier<T> call) {
    try {
      return call.get();
    } catch (Refusal refusal) {
      throw refusal.spelt(SPELLING);
    }
  }

  Param<Object> param(String name) {
    return requireNonNull(params.get(named(name).name()));
  }

  List<Param<Object>> all() {
    return List.copyOf(params.values());
  }

  /**
   * A parameter whose default is auto has no value until it is set, as a number cannot say auto.
   */
  Map<Param<Object>, Object> defaults() {
    Map<Param<Object>, Object> defaults = valuesIn(Map.of());
    OFFERED.stream()
        .filter(Setting::hasImpliedDefault)
        .forEach(setting -> defaults.remove(param(setting.name())));
    return defaults;
  }

  /** Sets a parameter from a number, a word or a constant. Null and auto restore its default. */
  void set(Params owner, String name, @Nullable Object value) {
    if (isAuto(name, value)) {
      owner.clear(param(name));
    } else {
      owner.set(param(name), checked(name, value));
    }
  }

  private static boolean isAuto(String name, @Nullable Object value) {
    return named(name).hasImpliedDefault()
        && (value == null || value.toString().equalsIgnoreCase(Setting.AUTO));
  }

  /** The values that a model was fitted with. */
  Map<Param<Object>, Object> valuesIn(Map<String, String> texts) {
    Map<Param<Object>, Object> values = new LinkedHashMap<>();
    OFFERED.forEach(
        setting ->
            values.put(param(setting.name()), forSpark(setting.parse(setting.textIn(texts)))));
    return values;
  }

  /** The parameters that have a value, as text by name. */
  Map<String, String> texts(Params owner) {
    Map<String, String> texts = new HashMap<>();
    params.forEach(
        (name, param) -> {
          if (owner.isDefined(param) && !isAuto(name, owner.getOrDefault(param))) {
            texts.put(name, checked(name, owner.getOrDefault(param)).toString());
          }
        });
    return texts;
  }

  Options options(Params owner) {
    Map<String, String> ofFit = texts(owner);
    ofFit.remove(Roles.NOMINAL.name());
    return inOwnWords(() -> Options.builder().set(ofFit).build());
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
    return value instanceof Enum<?> choice ? Choices.word(choice) : value;
  }

  /**
   * A grid or {@code set} may put a value of any type in a parameter, so each converts it to save.
   */
  private static Param<Object> create(String owner, Setting<?> setting) {
    if (setting.type() == Integer.class) {
      return new IntParam(owner, setting.name(), setting.help()) {
        private static final long serialVersionUID = 1;

        @Override
        public String jsonEncode(@Nullable Object value) {
          return checked(name(), value).toString();
        }
      };
    }
    if (setting.type() == Boolean.class) {
      return new BooleanParam(owner, setting.name(), setting.help()) {
        private static final long serialVersionUID = 1;

        @Override
        public String jsonEncode(@Nullable Object value) {
          return checked(name(), value).toString();
        }
      };
    }
    if (setting.type() == Long.class) {
      return new LongParam(owner, setting.name(), setting.help()) {
        private static final long serialVersionUID = 1;

        @Override
        public String jsonEncode(@Nullable Object value) {
          return checked(name(), value).toString();
        }
      };
    }
    if (setting.type() == Double.class) {
      return new DoubleParam(owner, setting.name(), setting.help()) {
        private static final long serialVersionUID = 1;

        @Override
        public String jsonEncode(@Nullable Object value) {
          return checked(name(), value).toString();
        }
      };
    }
    return new Param<>(owner, setting.name(), setting.help()) {
      private static final long serialVersionUID = 1;

      @Override
      public String jsonEncode(@Nullable Object value) {
        return super.jsonEncode(isAuto(name(), value) ? Setting.AUTO : checked(name(), value));
      }
    };
  }
}
