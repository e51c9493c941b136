package cnsc.internal.files;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import weka.core.Attribute;
import weka.core.Instances;
import weka.core.SparseInstance;

class ArffTest {
  @TempDir Path folder;

  private Instances readBack(Instances data) throws IOException {
    Path file = folder.resolve("written.arff");
    TableFiles.write(data, file, 17);
    return TableFiles.read(file);
  }

  private Instances read(String latin) throws IOException {
    return TableFiles.read(Files.writeString(folder.resolve("latin.arff"), latin, ISO_8859_1));
  }

  @Test
  void aNameThatEndsInGzInAnyCaseGetsGzip() throws IOException {
    Instances data = read("@relation r\n@attribute a numeric\n@data\n1\n");
    for (String name : List.of("lower.arff.gz", "UPPER.ARFF.GZ")) {
      TableFiles.write(data, folder.resolve(name), 17);
      assertThat(Files.readAllBytes(folder.resolve(name))).startsWith(0x1f, 0x8b);
    }
  }

  @Test
  void everyCharacterReadsBackInNamesLabelsAndText() throws IOException {
    List<String> texts =
        IntStream.range(0, 128)
            .mapToObj(letter -> "a" + (char) letter + "b")
            .flatMap(text -> Stream.of(text, text + "\13'\\n%"))
            .toList();
    ArrayList<Attribute> attributes =
        new ArrayList<>(List.of(new Attribute("label", texts), new Attribute("text", true)));
    texts.forEach(text -> attributes.add(new Attribute(text)));
    Instances data = new Instances("a\13b", attributes, 0);
    for (String text : texts) {
      double[] values = new double[attributes.size()];
      values[0] = texts.indexOf(text);
      values[1] = data.attribute(1).addStringValue(text);
      data.add(new SparseInstance(1, values));
    }
    Instances back = readBack(data);

    assertThat(back.equalHeadersMsg(data)).isNull();
    assertThat(back.stream().map(row -> row.stringValue(0))).isEqualTo(texts);
    assertThat(back.stream().map(row -> row.stringValue(1))).isEqualTo(texts);
  }

  @Test
  void weightsDatesAndBagsAreWrittenAsWekaWritesThem() throws IOException {
    Instances data =
        read(
            """
            @relation r
            @attribute a numeric {2}
            @attribute d date "yyyy MM"
            @attribute bag relational
            @attribute x numeric
            @end bag
            @data
            1.5,"2001 03","1\\n2",{3}
            ?,?,?
            """);
    assertThat(readBack(data)).hasToString(data.toString());
  }

  @Test
  void onlyCommentsMayBeInAnotherEncoding() throws IOException {
    String text = "%% Größe\n@relation r\n@attribute %s string\n@data\n%s %% süß\n";
    assertThat(read(text.formatted("a", "b")).get(0).stringValue(0)).isEqualTo("b");
    assertThatThrownBy(() -> read(text.formatted("ä", "b"))).hasMessageContaining("encoding");
    assertThatThrownBy(() -> read(text.formatted("a", "ä"))).hasMessageContaining("encoding");
  }
}
