package cnsc;

import static org.assertj.core.api.Assertions.assertThat;

import cnsc.spi.Choices;
import java.util.Arrays;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** The API's choices are handed to the core by their names. */
class ChoicesTest {
  @Test
  void theApiAndTheCoreHaveTheSameConstants() {
    assertThat(constants(Choices.class)).isNotEmpty().isEqualTo(constants(Options.class));
  }

  private static Map<String, String> constants(Class<?> outer) {
    return Arrays.stream(outer.getClasses())
        .filter(Class::isEnum)
        .collect(Collectors.toMap(Class::getSimpleName, ChoicesTest::names));
  }

  private static String names(Class<?> type) {
    return Arrays.stream(type.getEnumConstants())
        .map(constant -> ((Enum<?>) constant).name())
        .collect(Collectors.joining(" "));
  }
}
