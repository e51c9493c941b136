package cnsc.spi;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BookkeepingTest {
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
    assertThat(Bookkeeping.isIdName(name)).isTrue();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"acid", "ACID", "idle", "monkey", "rows", "index_finger", "pixel1", "no2"})
  void namesThatOnlyResembleThemAreNot(String name) {
    assertThat(Bookkeeping.isIdName(name)).isFalse();
  }
}
