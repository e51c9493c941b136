package cnsc.elki;

import cnsc.spi.Setting;
import elki.utilities.optionhandling.OptionID;
import elki.utilities.optionhandling.ParameterException;
import elki.utilities.optionhandling.WrongParameterValueException;
import elki.utilities.optionhandling.parameterization.Parameterization;
import elki.utilities.optionhandling.parameters.AbstractParameter;

/** One of the core's options as a parameter of ELKI's. */
final class SettingParameter<T> extends AbstractParameter<SettingParameter<T>, T> {
  private final Setting<T> setting;

  SettingParameter(String prefix, Setting<T> setting) {
    super(new OptionID(prefix + "." + setting.name(), setting.help()), setting.byDefault());
    this.setting = setting;
  }

  /** The value given, or the default. A wrong one is reported to the configuration. */
  static <T> T grab(Parameterization config, String prefix, Setting<T> setting) {
    SettingParameter<T> parameter = new SettingParameter<>(prefix, setting);
    return config.grab(parameter) ? parameter.getValue() : setting.byDefault();
  }

  @Override
  protected T parseValue(Object value) throws ParameterException {
    try {
      return setting.parse(value.toString());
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
    return setting.format(getValue());
  }

  @Override
  public String getDefaultValueAsString() {
    return setting.format(setting.byDefault());
  }
}
