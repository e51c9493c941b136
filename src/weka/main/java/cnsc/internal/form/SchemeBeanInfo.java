package cnsc.internal.form;

import java.beans.BeanDescriptor;
import java.beans.IntrospectionException;
import java.beans.MethodDescriptor;
import java.beans.PropertyDescriptor;
import java.beans.SimpleBeanInfo;
import java.util.Arrays;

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

  @Override
  public PropertyDescriptor[] getPropertyDescriptors() {
    return Arrays.stream(scheme.getMethods())
        .map(method -> method.getName())
        .filter(name -> name.endsWith("TipText"))
        .map(name -> property(name.substring(0, name.lastIndexOf("TipText"))))
        .toArray(PropertyDescriptor[]::new);
  }

  @Override
  public MethodDescriptor[] getMethodDescriptors() {
    return Arrays.stream(scheme.getMethods())
        .map(MethodDescriptor::new)
        .toArray(MethodDescriptor[]::new);
  }

  private PropertyDescriptor property(String name) {
    try {
      return new PropertyDescriptor(name, scheme);
    } catch (IntrospectionException e) {
      throw new IllegalStateException("The tip text of " + name + " has no property.", e);
    }
  }
}
