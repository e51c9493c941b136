package cnsc.internal.form;

import cnsc.spi.Setting;
import java.awt.BorderLayout;
import java.awt.Color;
import java.awt.Insets;
import java.beans.PropertyDescriptor;
import java.io.File;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import javax.swing.JButton;
import javax.swing.JCheckBox;
import javax.swing.JComboBox;
import javax.swing.JComponent;
import javax.swing.JFileChooser;
import javax.swing.JTextField;
import javax.swing.ListCellRenderer;
import javax.swing.UIManager;
import weka.gui.FilePropertyMetadata;

/** The control for one property of a scheme, which sets it at every change. */
record SettingField(Object scheme, PropertyDescriptor property, Runnable onChange) {
  private static final int COLUMNS = 10;
  private static final int TIP_WIDTH = 300;
  private static final Color UNREADABLE = new Color(0xFFD5CC);

  /** The value of a numeric property that stands for auto, if its option takes that word. */
  private static final String AUTO = "-1";

  private static final Map<Class<?>, Function<String, Object>> PARSERS =
      Map.of(
          int.class,
          text -> Integer.valueOf(text.strip()),
          long.class,
          text -> Long.valueOf(text.strip()),
          double.class,
          Double::valueOf,
          File.class,
          File::new,
          String.class,
          text -> text);

  JComponent component() {
    try {
      String help =
          (String) scheme.getClass().getMethod(property.getName() + "TipText").invoke(scheme);
      String tip =
          "<html><p width=" + TIP_WIDTH + ">" + help.replace("&", "&amp;").replace("<", "&lt;");
      JComponent control = control(property.getReadMethod().invoke(scheme));
      control.setToolTipText(tip);
      if (control instanceof JTextField name && property.getPropertyType() == File.class) {
        JButton browse = Widgets.button("...", "Choose a file", () -> browse(name));
        browse.setMargin(new Insets(0, 4, 0, 4));
        control = Widgets.beside(name, BorderLayout.EAST, browse);
        control.setToolTipText(tip);
      }
      return control;
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("Cannot read " + property.getName() + ".", e);
    }
  }

  private JComponent control(Object value) {
    if (value instanceof Boolean on) {
      JCheckBox box = new JCheckBox("", on);
      box.addActionListener(event -> set(box.isSelected()));
      return box;
    }
    if (value instanceof Enum<?> chosen) {
      JComboBox<Object> choices = new JComboBox<>(chosen.getDeclaringClass().getEnumConstants());
      choices.setSelectedItem(chosen);
      ListCellRenderer<Object> plain = choices.getRenderer();
      choices.setRenderer(
          (list, choice, index, selected, focused) ->
              plain.getListCellRendererComponent(
                  list, String.valueOf(choice).toLowerCase(Locale.ROOT), index, selected, focused));
      choices.addActionListener(event -> set(choices.getItemAt(choices.getSelectedIndex())));
      return choices;
    }
    boolean auto = takesAuto() && value instanceof Number number && number.doubleValue() == -1;
    JTextField field = new JTextField(auto ? Setting.AUTO : value.toString(), COLUMNS);
    // Every insertion and removal is an undoable edit.
    field.getDocument().addUndoableEditListener(event -> read(field));
    return field;
  }

  private boolean takesAuto() {
    return property.getPropertyType().isPrimitive()
        && Setting.ALL.stream()
            .anyMatch(
                setting ->
                    setting.hasImpliedDefault() && setting.name().equals(property.getName()));
  }

  /** Text that is not yet a number turns the field red, and leaves the property as it was. */
  private void read(JTextField field) {
    String typed = takesAuto() ? field.getText().replace(Setting.AUTO, AUTO) : field.getText();
    try {
      set(PARSERS.getOrDefault(property.getPropertyType(), text -> text).apply(typed));
      field.setBackground(UIManager.getColor("TextField.background"));
    } catch (NumberFormatException e) {
      field.setBackground(UNREADABLE);
    }
  }

  private void browse(JTextField name) {
    FilePropertyMetadata kind = property.getReadMethod().getAnnotation(FilePropertyMetadata.class);
    JFileChooser chooser = new JFileChooser(System.getProperty("user.dir"));
    chooser.setDialogType(kind == null ? JFileChooser.OPEN_DIALOG : kind.fileChooserDialogType());
    if (chooser.showDialog(name, null) == JFileChooser.APPROVE_OPTION) {
      name.setText(chooser.getSelectedFile().getPath());
    }
  }

  private void set(Object value) {
    try {
      property.getWriteMethod().invoke(scheme, value);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("Cannot set " + property.getName() + ".", e);
    }
    onChange.run();
  }
}
