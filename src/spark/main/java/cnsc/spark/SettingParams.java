package cnsc.spark;

import static java.util.Objects.requireNonNull;

import cnsc.Options;
import cnsc.spi.Choices;
import cnsc.spi.Refusal;
import cnsc.spi.Remedy;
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
import org.apache.spark.ml.param.StringArrayParam;
import org.jspecify.annotations.Nullable;
import scala.reflect.ClassTag;
import scala.reflect.ClassTag$;

/**
 * The parameters of the estimator and of its model: the columns, and the core's options. Numbers
 * are numbers, and a choice is its word.
 */
final class SettingParams implements Serializable {
  private static final long serialVersionUID = 1;

  /** A parameter is named as the option is. */
  static final UnaryOperator<String> SPELLING =
      option -> Remedy.spelt("NaN", "VectorSlicer").getOrDefault(option, option);

  private static final List<Setting<?>> OFFERED =
      Stream.concat(Setting.IN_PASSES.stream(), Stream.of(Roles.NOMINAL))
          .filter(setting -> !Setting.OF_GIVEN_ATOMS.contains(setting))
          .toList();

  final Param<String> inputCol;
  final Param<String> outputCol;
  final Param<String> weightCol;
  final StringArrayParam attributeNames;
  private final LinkedHashMap<String, Param<Object>> params = new LinkedHashMap<>();

  SettingParams(Params stage) {
    String owner = stage.uid();
    inputCol = textParam(owner, "inputCol", "The column of vectors to code.", name -> name);
    outputCol = textParam(owner, "outputCol", "The new column of codes.", name -> name);
    weightCol =
        textParam(
            owner,
            "weightCol",
            "The column of the rows' weights, or nothing.",
            name -> name == null ? "" : name);
    attributeNames =
        new StringArrayParam(
            stage,
            "attributeNames",
            "A name for each value of a vector, or none to use the metadata.");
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

  Param<?>[] all() {
    return Stream.<Param<?>>concat(
            Stream.of(inputCol, outputCol, weightCol, attributeNames), params.values().stream())
        .toArray(Param<?>[]::new);
  }

  /**
   * Sets the defaults, which for a model are the values that it was fitted with. In an estimator, a
   * parameter whose default is auto has no value until it is set, as a number cannot say auto.
   */
  void setDefaults(Params owner, Map<String, String> fitted) {
    owner.setDefault(inputCol, "features");
    owner.setDefault(outputCol, "codes");
    owner.setDefault(weightCol, "");
    owner.setDefault(attributeNames, new String[0]);
    for (Setting<?> setting : OFFERED) {
      if (owner instanceof CNSCModel || !setting.hasImpliedDefault()) {
        owner.setDefault(param(setting.name()), forSpark(setting.valueIn(fitted)));
      }
    }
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

  <T> T value(Params owner, Setting<T> setting) {
    return setting.valueIn(texts(owner));
  }

  Options options(Params owner) {
    return inOwnWords(() -> Options.builder().set(Setting.ofFit(texts(owner))).build());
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

  /** A parameter that is saved as the text which {@code saved} makes of its value. */
  private static <T> Param<T> textParam(
      String owner, String name, String help, UnaryOperator<T> saved) {
    try {
      return new Param<>(owner, name, help) {
        private static final long serialVersionUID = 1;

        @Override
        public String jsonEncode(T value) {
          return super.jsonEncode(saved.apply(value));
        }
      };
    } catch (NoSuchMethodError e) {
      return taggedParam(owner, name, help);
    }
  }

  /** In Spark 4.0.0 alone, every constructor of Param takes a ClassTag. */
  @SuppressWarnings("unchecked") // Reflection knows no type arguments.
  private static <T> Param<T> taggedParam(String owner, String name, String help) {
    try {
      return Param.class
          .getConstructor(String.class, String.class, String.class, ClassTag.class)
          .newInstance(owner, name, help, ClassTag$.MODULE$.apply(String.class));
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("This Spark has unknown parameters: use 3.5 or 4.", e);
    }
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
    String name = setting.name();
    return textParam(
        owner,
        name,
        setting.help(),
        value -> isAuto(name, value) ? Setting.AUTO : checked(name, value));
  }
}
