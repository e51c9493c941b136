package cnsc.spark;

import cnsc.Model;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import org.apache.hadoop.fs.Path;
import org.apache.spark.ml.util.DefaultParamsReader;
import org.apache.spark.ml.util.DefaultParamsWriter;
import org.apache.spark.ml.util.MLReader;
import org.apache.spark.ml.util.MLWriter;
import scala.Option;

/** A model in a saved pipeline: Spark's metadata, and beside it the file that every host reads. */
final class Persistence {
  private static final String FILE = "model.cnsc";

  private Persistence() {}

  static MLWriter writer(CNSCModel model, byte[] bytes) {
    return new MLWriter() {

      @Override
      public void saveImpl(String folder) {
        DefaultParamsWriter metadata = new DefaultParamsWriter(model);
        metadata.session(sparkSession());
        metadata.saveImpl(folder);
        Path file = new Path(folder, FILE);
        try (OutputStream out = file.getFileSystem(sc().hadoopConfiguration()).create(file)) {
          out.write(bytes);
        } catch (IOException e) {
          throw new UncheckedIOException(e);
        }
      }
    };
  }

  static final class Reader extends MLReader<CNSCModel> {
    @Override
    @SuppressWarnings("deprecation") // Spark 4's replacement is absent from 3.5.
    public CNSCModel load(String folder) {
      DefaultParamsReader.Metadata metadata =
          DefaultParamsReader.loadMetadata(folder, sc(), CNSCModel.class.getName());
      Path file = new Path(folder, FILE);
      try (InputStream in = file.getFileSystem(sc().hadoopConfiguration()).open(file)) {
        CNSCModel model = new CNSCModel(metadata.uid(), Model.load(in));
        metadata.getAndSetParams(model, Option.empty());
        return model.withFittedAtoms();
      } catch (IOException e) {
        throw new UncheckedIOException("Cannot read '" + file + "': " + e.getMessage(), e);
      }
    }
  }
}
