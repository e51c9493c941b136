package cnsc.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.jhdf.HdfFile;
import io.jhdf.WritableHdfFile;
import io.jhdf.api.DatasetCreationOptions;
import io.jhdf.api.WritableGroup;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.zip.GZIPInputStream;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** HDF5 and NumPy files that Python wrote: see make.py beside them. */
class BinaryFilesTest {
  @TempDir Path folder;

  @BeforeEach
  void copyFiles() throws IOException {
    PathUtils.copyDirectory(Path.of("test/resources/binary"), folder);
  }

  private Shell.Result fit(String file, String options) {
    return new Shell(folder)
        .attempt(
            "fit "
                + folder.resolve(file)
                + " --atoms 2 --scale none --output codes.csv "
                + Objects.toString(options, ""));
  }

  private String codes(String file, String options) throws IOException {
    Shell.Result result = fit(file, options);
    assertThat(result.status()).as(result.errors()).isZero();
    return Files.readString(folder.resolve("codes.csv"));
  }

  @ParameterizedTest
  @CsvSource({
    "dense.h5ad,",
    "csc.h5ad,",
    "layers.h5ad,--layer counts",
    "layers.h5ad,--layer raw",
    "seven.h5ad,",
    "six.h5ad,",
    "lzf.h5ad,",
    "shuffle.h5ad,",
    "unwritten.h5ad,",
    "repeats.h5ad,",
    "namesakes.h5ad,",
    "namesakes.h5ad,--layer raw",
    "antibodies.h5ad,",
    "genomes.h5,--layer mm10",
    "two.h5,--layer mm10",
    "three.h5,",
    "doubles.npy,",
    "fortran.npy,",
    "turned.npy,--transpose"
  })
  void everyLayoutGivesTheCodesAndNamesOfTheTable(String file, String options) throws IOException {
    String codes = codes(file, options);
    assertThat(Shell.numbers(codes, 2)).isDeepEqualTo(Shell.numbers(codes("cells.csv", ""), 2));
    if (file.endsWith("h5ad")) {
      assertThat(codes)
          .contains(",barcode,kind\n", ",cell0,T cell\n", ",cell1,naïve\n", ",cell2,\n");
    }
    if (!file.endsWith("npy")) {
      assertThat(fit(file, options).errors()).contains("A, B_id1, B_id2, C, D");
    }
  }

  @Test
  void packedNpyReadsBackAndCanBeReplaced() throws IOException {
    Shell shell = new Shell(folder);
    shell.run("fit cells.csv --atoms 2 --scale none --model m.cnsc --output codes.npy.gz");
    shell.run("encode cells.csv --model m.cnsc --output codes.npy.gz");
    shell.run("encode cells.csv --model m.cnsc --output codes.csv");
    assertThat(shell.run("decode codes.npy.gz --model m.cnsc"))
        .isEqualTo(shell.run("decode codes.csv --model m.cnsc"));

    byte[] whole = Files.readAllBytes(folder.resolve("codes.npy.gz"));
    Files.write(folder.resolve("codes.npy.gz"), Arrays.copyOf(whole, whole.length - 3));
    assertThat(shell.attempt("decode codes.npy.gz --model m.cnsc").errors()).contains("cut short");
  }

  @Test
  void aLayerWithTheNameOfAnotherMatrixHasALongerOne() throws IOException {
    assertThat(fit("namesakes.h5ad", "").errors()).contains("raw, layers/X, layers/raw");
    assertThat(codes("namesakes.h5ad", "--layer layers/X --emit residual"))
        .contains("\n1,1,1,1,1,");
    assertThat(codes("namesakes.h5ad", "--layer layers/raw --emit residual"))
        .contains("\n2,2,2,2,2,");
  }

  @Test
  void namesAreUtf8WhateverTheirTypeSays() throws IOException {
    assertThat(codes("genomes.h5", "--emit rebuilt")).startsWith("IFN-γ,A_id0,B_id1,B_id2,A_idβ,");
  }

  @ParameterizedTest
  @ValueSource(strings = {"T/NK", "C"})
  void aClassMayHaveASlashOrAGenesName(String name) {
    Shell shell = new Shell(folder);
    assertThat(shell.attempt("classify labels.h5ad --model m.cnsc --class " + name).errors())
        .contains("Coding 5 columns: A, B_id1, B_id2, C, D.");
    assertThat(shell.run("classify labels.h5ad --model m.cnsc"))
        .startsWith("probability_T cell,probability_naïve,prediction,barcode,kind,T/NK,");
  }

  @Test
  void cellsMayHaveThousandsOfColumns() throws IOException {
    try (InputStream in =
        new GZIPInputStream(Files.newInputStream(folder.resolve("wide.h5ad.gz")))) {
      Files.copy(in, folder.resolve("wide.h5ad"));
    }
    assertThat(codes("wide.h5ad", "")).isEqualTo(codes("dense.h5ad", ""));
    assertThat(codes("wide.h5ad", "--class measurement5199")).contains(",cell1,1,naïve\n");
  }

  /** A process may map only some 65,000 pieces of files. */
  @Test
  void aMatrixMayHaveVeryManyChunks() throws IOException {
    double[][] rows = new double[300][500];
    Arrays.setAll(rows, i -> new Random(i).ints(500, 1, 9).asDoubleStream().toArray());
    try (WritableHdfFile file = HdfFile.write(folder.resolve("chunks.h5ad"))) {
      file.putDataset("X", rows, DatasetCreationOptions.builder().chunkDimensions(1, 1).build());
      Map.of("obs", 300, "var", 500)
          .forEach(
              (name, length) -> {
                WritableGroup table = file.putGroup(name);
                table.putAttribute("_index", "name");
                table.putDataset(
                    "name",
                    IntStream.range(0, length).mapToObj(i -> name + i).toArray(String[]::new));
              });
    }
    assertThat(Shell.numbers(codes("chunks.h5ad", "--emit residual"), 500)).isDeepEqualTo(rows);
  }

  @Test
  void aNumericColumnOfCellsPassesThroughWhenAskedFor() throws IOException {
    assertThat(codes("layers.h5ad", "--class depth"))
        .contains(",kind,depth\n", ",cell0,T cell,1\n", ",cell2,,\n");
  }

  @Test
  void writtenNpyHasTheCodesUnderTheHeaderThatNumPyWrites() throws IOException {
    Shell shell = new Shell(folder);
    shell.run("fit cells.csv --atoms 5 --model m.cnsc --output codes.npy");
    shell.run("encode cells.csv --model m.cnsc --output codes.npy");
    byte[] written = Files.readAllBytes(folder.resolve("codes.npy"));
    assertThat(written)
        .startsWith(Arrays.copyOf(Files.readAllBytes(folder.resolve("doubles.npy")), 128))
        .hasSize(128 + 35 * 8);
    double[] values = new double[35];
    ByteBuffer.wrap(written, 128, 35 * 8)
        .order(ByteOrder.LITTLE_ENDIAN)
        .asDoubleBuffer()
        .get(values);
    assertThat(values)
        .containsExactly(
            Arrays.stream(Shell.numbers(shell.run("encode cells.csv --model m.cnsc"), 5))
                .flatMapToDouble(Arrays::stream)
                .toArray());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          other.h5    |             | with weights, where AnnData's X, obs and var or a 10x matrix
          stray.h5    |             | has 99 at position 2, but should have a value from 0 to 4
          two.h5      |             | hg19, mm10: name one with --layer
          layers.h5ad | --layer n   | one of X, raw, counts
          genomes.h5  | --layer n   | GRCh38, mm10: name one with --layer
          three.h5    | --transpose | leave out --transpose
          cells.csv   | --layer n   | leave out --layer
          cube.npy    |             | shape (7, 5, 1), where rows and columns
          complex.npy |             | type <c8, where real numbers
          """)
  void aWrongFileGetsOneLine(String file, String options, String message) {
    assertThat(fit(file, options).errors()).hasLineCount(1).contains(message);
  }

  @ParameterizedTest
  @ValueSource(strings = {"three.h5", "csc.h5ad", "doubles.npy"})
  void aBrokenDownloadGetsOneLine(String file) throws IOException {
    byte[] whole = Files.readAllBytes(folder.resolve(file));
    Files.write(folder.resolve(file), Arrays.copyOf(whole, whole.length - 9));
    assertThat(fit(file, "").errors()).hasLineCount(1).contains("cut short");
    Files.writeString(folder.resolve(file), "<html>Not found");
    assertThat(fit(file, "").errors()).hasLineCount(1).contains("starts with '<html>No'");
  }

  @ParameterizedTest
  @ValueSource(strings = {"three.h5", "layers.h5ad", "six.h5ad", "lzf.h5ad"})
  void overwrittenBytesAreReadOrNamedInOneLine(String file) throws IOException {
    byte[] whole = Files.readAllBytes(folder.resolve(file));
    Random random = new Random(1);
    int refused = 0;
    for (int trial = 0; trial < 40; trial++) {
      byte[] damaged = whole.clone();
      int from = random.nextInt(whole.length - 64);
      random.ints(16, from, from + 64).forEach(at -> damaged[at] = (byte) (at * 37));
      Path copy = Files.write(folder.resolve(trial + file), damaged);
      Shell.Result result = fit(copy.toString(), "");
      if (result.status() != 0 && !result.errors().contains("Read 7 rows")) {
        assertThat(result.errors()).hasLineCount(1).startsWith("cnsc: Cannot read");
        refused++;
      }
    }
    assertThat(refused).isPositive();
  }
}
