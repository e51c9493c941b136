package cnsc.elki;

import cnsc.spi.Choices;
import cnsc.spi.Setting;
import elki.utilities.optionhandling.OptionID;
import elki.utilities.optionhandling.ParameterException;
import elki.utilities.optionhandling.WrongParameterValueException;
import elki.utilities.optionhandling.parameters.AbstractParameter;
import elki.utilities.optionhandling.parameters.EnumParameter;
import elki.utilities.optionhandling.parameters.FileParameter;
import elki.utilities.optionhandling.parameters.Flag;
import elki.utilities.optionhandling.parameters.Parameter;
import java.net.URI;
import java.nio.file.Path;
import java.util.Collection;
import java.util.stream.Stream;

/** The core's options as ELKI's parameters, from whose classes the MiniGUI picks its editors. */
final class SettingParameter {
  private SettingParameter() {}

  /** A flag, a list of choices or a checked text, as the option's type asks. */
  static Parameter<?> of(String prefix, Setting<?> setting) {
    OptionID id = id(prefix, setting);
    if (setting.byDefault() instanceof Enum<?> constant) {
      return new Choice<>(id, setting, constant.getDeclaringClass());
    }
    return setting.type() == Boolean.class ? new Flag(id) : new Text(id, setting);
  }

  /** An optional file on this machine. ELKI's own parameter would take a:b.cnsc for a URL. */
  static Parameter<?> file(String prefix, Setting<?> setting, FileParameter.FileType type) {
    return new FileParameter(id(prefix, setting), type) {
      @Override
      protected URI parseValue(Object value) throws ParameterException {
        return super.parseValue(value instanceof String name ? Path.of(name) : value);
      }
    }.setOptional(true);
  }

  private static OptionID id(String prefix, Setting<?> setting) {
    return new OptionID(prefix + "." + setting.name(), setting.help());
  }

  private static String checked(Parameter<?> parameter, Setting<?> setting, Object value)
      throws ParameterException {
    try {
      return setting.checked(value.toString());
    } catch (IllegalArgumentException e) {
      throw new WrongParameterValueException(
          parameter, value.toString(), "It must be " + setting.range() + ".", e);
    }
  }

  /** A number, which may also be a word such as auto. */
  private static final class Text extends AbstractParameter<Text, String> {
    private final Setting<?> setting;

    Text(OptionID id, Setting<?> setting) {
      super(id, setting.defaultText());
      this.setting = setting;
    }

    @Override
    protected String parseValue(Object value) throws ParameterException {
      return checked(this, setting, value);
    }

    @Override
    public String getSyntax() {
      return "<" + setting.range() + ">";
    }

    @Override
    public String getValueAsString() {
      return getValue();
    }
  }

  /** An enum's constants, spelt as in every host: log-rows, where ELKI would write LOG_ROWS. */
  private static final class Choice<E extends Enum<E>> extends EnumParameter<E> {
    private final Setting<?> setting;

    Choice(OptionID id, Setting<?> setting, Class<E> type) {
      super(id, type, Choices.parse(type, setting.defaultText()));
      this.setting = setting;
    }

    @Override
    protected E parseValue(Object value) throws ParameterException {
      return Choices.parse(enumClass, checked(this, setting, value));
    }

    @Override
    public Collection<String> getPossibleValues() {
      return Stream.of(enumClass.getEnumConstants()).map(Choices::word).toList();
    }

    @Override
    public String getSyntax() {
      return "<" + String.join(" | ", getPossibleValues()) + ">";
    }

    @Override
    public String getValueAsString() {
      return Choices.word(getValue());
    }

    @Override
    public String getDefaultValueAsString() {
      return setting.defaultText();
    }
  }
}
