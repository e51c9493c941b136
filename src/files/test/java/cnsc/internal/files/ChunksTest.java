package cnsc.internal.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import cnsc.internal.files.Chunks.Chunk;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ChunksTest {
  private static final int BUFFER = 1 << 18;

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"\n", "\r\n", "\r"})
  void linesStayWholeWhereverTheBufferEnds(String end) throws IOException {
    for (int length : new int[] {BUFFER - 2, BUFFER - 1, BUFFER, 2 * BUFFER - 1, 3 * BUFFER + 5}) {
      List<String> lines = List.of("a".repeat(length), "", "b", "c".repeat(length), "d");
      Path file = Files.writeString(folder.resolve("lines.txt"), String.join(end, lines));
      StringBuilder all = new StringBuilder();
      try (Reader text = Text.open(Files.newInputStream(file), UTF_8)) {
        Chunks chunks = new Chunks(text);
        for (Chunk chunk = chunks.next(); chunk != null; chunk = chunks.next()) {
          assertThat(chunk.firstLine()).isEqualTo(1 + all.toString().lines().count());
          assertThat(chunk.text()).endsWith("\n");
          all.append(chunk.text());
        }
      }
      assertThat(all.toString().lines()).containsExactlyElementsOf(lines);
    }
  }
}
