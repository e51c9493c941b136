package cnsc.internal.form;

import java.beans.BeanDescriptor;
import java.beans.IntrospectionException;
import java.beans.MethodDescriptor;
import java.beans.PropertyDescriptor;
import java.beans.SimpleBeanInfo;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.stream.Stream;

/**
 * Gives a scheme its dialog, and shows Weka the properties that it has from an interface, which
 * Java 17 overlooks.
 */
public abstract class SchemeBeanInfo extends SimpleBeanInfo {
  private final Class<?> scheme;

  protected SchemeBeanInfo(Class<?> scheme) {
    this.scheme = scheme;
  }

  @Override
  public BeanDescriptor getBeanDescriptor() {
    return new BeanDescriptor(scheme, SettingsForm.class);
  }

  /**
   * Weka's XML saves the properties that are listed here. It cannot read an enum back, so the
   * property {@code options} carries those.
   */
  @Override
  public PropertyDescriptor[] getPropertyDescriptors() {
    return Stream.concat(
            settings(scheme).filter(setting -> !setting.getPropertyType().isEnum()),
            Stream.of(property("options", scheme)))
        .toArray(PropertyDescriptor[]::new);
  }

  /**
   * A scheme's settings, sorted by name. By Weka's convention, they are the properties with a tip
   * text.
   */
  static Stream<PropertyDescriptor> settings(Class<?> scheme) {
    return Arrays.stream(scheme.getMethods())
        .map(Method::getName)
        .filter(name -> name.endsWith("TipText"))
        .sorted()
        .map(name -> property(name.substring(0, name.lastIndexOf("TipText")), scheme));
  }

  /**
   * A setting as the dialog edits it. A number that can also be a word, such as best, is text
   * there, through a getter such as {@code getAtomsAsText}.
   */
  static PropertyDescriptor forDialog(PropertyDescriptor setting, Class<?> scheme) {
    try {
      return new PropertyDescriptor(
          setting.getName(),
          scheme.getMethod(setting.getReadMethod().getName() + "AsText"),
          scheme.getMethod(setting.getWriteMethod().getName(), String.class));
    } catch (NoSuchMethodException | IntrospectionException hasNoText) {
      return setting;
    }
  }

  @Override
  public MethodDescriptor[] getMethodDescriptors() {
    return Arrays.stream(scheme.getMethods())
        .map(MethodDescriptor::new)
        .toArray(MethodDescriptor[]::new);
  }

  private static PropertyDescriptor property(String name, Class<?> scheme) {
    try {
      return new PropertyDescriptor(name, scheme);
    } catch (IntrospectionException e) {
      throw new IllegalStateException(scheme + " has no property " + name + ".", e);
    }
  }
}
