package cnsc.internal.weka;

import java.beans.IntrospectionException;
import java.beans.MethodDescriptor;
import java.beans.PropertyDescriptor;
import java.beans.SimpleBeanInfo;
import java.util.Arrays;

/** Shows Weka the properties that a scheme has from an interface, which Java 17 overlooks. */
public abstract class DefaultMethodsBeanInfo extends SimpleBeanInfo {
  private final Class<?> scheme;

  protected DefaultMethodsBeanInfo(Class<?> scheme) {
    this.scheme = scheme;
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
