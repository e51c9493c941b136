package cnsc.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The recipes of docs/recipes.md, on small planted files, and known atoms as people write them. */
class RecipesTest {
  @TempDir Path folder;

  @Test
  void knownAtomsKeepTheirNamesAndUnits() throws IOException {
    Shell shell = new Shell(folder);
    shell.write("atoms.csv", "name,a,b,c,d,e/peak,1,0,0,0,0/flat,0,0.25,0.25,0.25,0.25");
    shell.write("mix.csv", "id,a,b,c,d,e/s1,40,15,15,15,15");
    shell.write("mix.libsvm", "1 1:40");
    shell.run("fit mix.csv --dictionary atoms.csv --model m.cnsc");
    String amounts = shell.run("encode mix.csv --model m.cnsc --cosine");

    assertThat(amounts).startsWith("peak,flat,cosine,id\n");
    assertThat(Shell.numbers(amounts, 3)[0])
        .containsExactly(new double[] {40, 60, 1}, within(1e-4));
    assertThat(Shell.numbers(shell.run("encode mix.csv --model m.cnsc --units shares"), 2)[0])
        .containsExactly(new double[] {0.4, 0.6}, within(1e-6));
    assertThat(shell.attempt("encode mix.libsvm --model m.cnsc").errors())
        .contains("Warning", "by position");
    shell.write("few.csv", "a,b/1,2");
    assertThat(shell.attempt("encode few.csv --model m.cnsc").errors())
        .contains("lacks 3", "--absent");
    assertThat(shell.run("encode few.csv --model m.cnsc --absent missing")).hasLineCount(2);
  }

  @Test
  void knownAtomsMayLieInColumns() throws IOException {
    Shell shell = new Shell(folder);
    shell.write("atoms.tsv", "kind\tsigA\tsigB/k1\t0.5\t0/k2\t0.5\t0.5/k3\t0\t0.5");
    shell.write("mix.tsv", "kind\ts1/k3\t3/k1\t5/k2\t8");
    shell.run("fit mix.tsv --transpose --dictionary atoms.tsv --model m.cnsc --output out.csv");

    assertThat(Shell.numbers(Files.readString(folder.resolve("out.csv")), 2)[0])
        .containsExactly(new double[] {10, 6}, within(1e-4));
  }

  @Test
  void signaturesAreExtractedRefittedAndDrawn() throws Exception {
    Shell shell = new Shell(folder);
    shell.write(
        "counts.txt",
        IntStream.range(0, 12)
            .mapToObj(
                k ->
                    "ACGT".charAt(k % 4)
                        + "[C>"
                        + "AGT".charAt(k / 4)
                        + "]A\t"
                        + (k < 6 ? 10 + k : 0)
                        + "\t"
                        + (k < 6 ? 0 : 3 * k)
                        + "\t"
                        + (k < 6 ? 20 + 2 * k : k))
            .collect(Collectors.joining("/", "Mutation Types\ts1\ts2\ts3/", "")));
    shell.run(
        "fit counts.txt --transpose --atoms 2 --sparsity 0 --scale rows --restarts 3 --units"
            + " amounts --model s.cnsc");
    shell.run("inspect s.cnsc --output signatures.csv");
    shell.run("inspect s.cnsc --profiles --output signatures.svg");
    shell.run(
        "fit counts.txt --transpose --dictionary signatures.csv --cosine --model r.cnsc --output"
            + " exposures.csv");
    shell.run("inspect r.cnsc --data counts.txt --transpose --output shares.png");

    assertThat(Shell.numbers(Files.readString(folder.resolve("exposures.csv")), 3)[2])
        .satisfies(row -> assertThat(row[0] + row[1]).isCloseTo(150 + 51, within(0.1)));
    assertThat(Shell.numbers(shell.run("compare s.cnsc signatures.csv"), 1)[1][0])
        .isCloseTo(1, within(1e-9));
    assertThat(
            DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(folder.resolve("signatures.svg").toFile())
                .getDocumentElement()
                .getTextContent())
        .contains("A[C>G]A");
    assertThat(ImageIO.read(folder.resolve("shares.png").toFile()).getWidth()).isEqualTo(960);
  }

  @Test
  void spectraAreUnmixedBetweenTwoWavenumbers() throws IOException {
    Shell shell = new Shell(folder);
    shell.write("spectra.csv", "900.0,951.0,1200.0,1499.0,1600.0/7,2,0,1,-5/1,0,4,1,3/-6,2,4,2,8");
    shell.run(
        "fit spectra.csv --header --columns 950:1500 --drop-rest --atoms 2 --sparsity 0 --units"
            + " shares --model m.cnsc --output shares.csv");
    shell.run("inspect m.cnsc --profiles --output parts.png");

    assertThat(Files.readString(folder.resolve("shares.csv"))).startsWith("atom1,atom2\n");
    assertThat(Shell.numbers(Files.readString(folder.resolve("shares.csv")), 2)[2])
        .containsExactly(new double[] {0.625, 0.375}, within(0.01));
    assertThat(shell.run("inspect m.cnsc --top 1"))
        .containsPattern("^atom,rank,attribute,weight\natom1,1,1200.0,0.(8|799)")
        .hasLineCount(3);
  }
}
