package cnsc.internal.guess;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class IdsTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "ID",
        " id ",
        "sample_id",
        "Patient ID",
        "id.x",
        "userId",
        "userID",
        "row.key",
        "#",
        "No.",
        "Row names",
        "rowid",
        "Unnamed: 0",
        "...1"
      })
  void namesOfIdsAreKnown(String name) {
    assertThat(Ids.isIdName(name)).isTrue();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"acid", "ACID", "idle", "monkey", "rows", "index_finger", "pixel1", "no2", "NO"})
  void namesThatOnlyResembleThemAreNot(String name) {
    assertThat(Ids.isIdName(name)).isFalse();
  }
}
