package cnsc.bench;

import cnsc.Cnsc;
import cnsc.Model;
import cnsc.Options;
import cnsc.Rows;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/** Times encoding alone on the kit's large cases, and a fit of 200 atoms against one of 2,000. */
public final class ManyAtoms {
  private ManyAtoms() {}

  public static void main(String[] arguments) throws Exception {
    DataSets sets = new DataSets(Path.of(arguments[0]));
    List<String> cases = Files.readAllLines(sets.kit().resolve("bench/large.tsv"));
    for (String line : cases.subList(1, cases.size())) {
      String[] cells = line.split("\t", -1);
      Rows rows = DataSets.rows(sets.load(cells[0]));
      Model model =
          Cnsc.fit(rows, options(Integer.parseInt(cells[1]), Double.parseDouble(cells[2])));
      byte[] saved = model.toBytes();
      // A fresh model forms its Gram matrix on the clock, as SPAMS does.
      System.out.printf(
          Locale.ROOT,
          "%s, %s atoms: encoded in %.3f s%n",
          cells[0],
          cells[1],
          Stopwatch.median(3, () -> Model.fromBytes(saved).encoding(rows, 0)));
    }
    Rows images = DataSets.rows(sets.load("fashion_mnist_test"));
    for (int atoms : new int[] {200, 2000}) {
      System.out.printf(
          Locale.ROOT,
          "%d atoms: fitted in %.2f s%n",
          atoms,
          Stopwatch.seconds(() -> Cnsc.fit(images, options(atoms, 0.1))));
    }
  }

  private static Options options(int atoms, double sparsity) {
    return Options.builder().scale(Options.Scale.NONE).atoms(atoms).sparsity(sparsity).build();
  }
}
