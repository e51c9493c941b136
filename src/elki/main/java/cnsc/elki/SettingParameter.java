package cnsc.elki;

import cnsc.spi.Setting;
import elki.utilities.optionhandling.OptionID;
import elki.utilities.optionhandling.ParameterException;
import elki.utilities.optionhandling.WrongParameterValueException;
import elki.utilities.optionhandling.parameterization.Parameterization;
import elki.utilities.optionhandling.parameters.AbstractParameter;

/** One of the core's options as a parameter of ELKI's, whose value is the option's checked text. */
final class SettingParameter extends AbstractParameter<SettingParameter, String> {
  private final Setting<?> setting;

  SettingParameter(String prefix, Setting<?> setting) {
    super(new OptionID(prefix + "." + setting.name(), setting.help()), setting.defaultText());
    this.setting = setting;
  }

  /** The text given, or the default. A wrong one is reported to the configuration. */
  static String grab(Parameterization config, String prefix, Setting<?> setting) {
    SettingParameter parameter = new SettingParameter(prefix, setting);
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
