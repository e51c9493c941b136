package cnsc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import cnsc.Options.Scale;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Saved models come back whole, and anything else is refused. */
class ModelFileTest {
  private static final double[][] DATA = Matrices.uniform(30, 5, 1);

  @TempDir private Path folder;

  private Path saved(Model model) throws IOException {
    Path file = folder.resolve("saved.cnsc");
    model.save(file);
    return file;
  }

  private static Model fit(Scale scale) {
    return Cnsc.fit(Rows.of(DATA), Options.builder().atoms(3).scale(scale).build());
  }

  @ParameterizedTest
  @EnumSource(Scale.class)
  void aReloadedModelIsTheSame(Scale scale) throws IOException {
    Model model = fit(scale);
    Model loaded = Model.load(saved(model));
    assertThat(loaded.encode(Rows.of(DATA))).isDeepEqualTo(model.encode(Rows.of(DATA)));
    assertThat(loaded).hasToString(model.toString());
  }

  @Test
  void anyChangedByteOrCutIsRefused() throws IOException {
    Path file = saved(fit(Scale.NONE));
    byte[] bytes = Files.readAllBytes(file);
    for (int place = 0; place < bytes.length; place += 7) {
      byte[] changed = bytes.clone();
      changed[place] ^= 1;
      for (byte[] damaged : List.of(changed, Arrays.copyOf(bytes, place))) {
        Files.write(file, damaged);
        assertThatThrownBy(() -> Model.load(file))
            .isInstanceOf(IOException.class)
            .hasMessageContaining("saved.cnsc");
      }
    }
  }

  @Test
  void aNewerFormatIsRefused() throws IOException {
    Path file = saved(fit(Scale.NONE));
    Files.write(file, ByteBuffer.wrap(Files.readAllBytes(file)).putInt(4, 99).array());
    assertThatThrownBy(() -> Model.load(file)).hasMessageContainingAll("version 99", "newer CNSC");
  }
}
