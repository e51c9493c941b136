package cnsc.elki;

import cnsc.spi.Setting;
import elki.utilities.optionhandling.OptionID;
import elki.utilities.optionhandling.ParameterException;
import elki.utilities.optionhandling.WrongParameterValueException;
import elki.utilities.optionhandling.parameterization.Parameterization;
import elki.utilities.optionhandling.parameters.AbstractParameter;
import elki.utilities.optionhandling.parameters.Flag;

/** One of the core's options as a parameter of ELKI's, whose value is the option's checked text. */
final class SettingParameter extends AbstractParameter<SettingParameter, String> {
  private final Setting<?> setting;

  private SettingParameter(OptionID id, Setting<?> setting) {
    super(id, setting.defaultText());
    this.setting = setting;
  }

  /** The text given, or the default. A wrong one is reported to the configuration. */
  static String grab(Parameterization config, String prefix, Setting<?> setting) {
    OptionID id = new OptionID(prefix + "." + setting.name(), setting.help());
    if (setting.type() == Boolean.class) {
      Flag flag = new Flag(id);
      return String.valueOf(config.grab(flag) && flag.isTrue());
    }
    SettingParameter parameter = new SettingParameter(id, setting);
    return config.grab(parameter) ? parameter.getValue() : setting.defaultText();
  }

  @Override
  protected String parseValue(Object value) throws ParameterException {
    try {
      return setting.checked(value.toString());
    } catch (IllegalArgumentException e) {
      throw new WrongParameterValueException(
          this, value.toString(), "It must be " + setting.range() + ".", e);
    }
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
