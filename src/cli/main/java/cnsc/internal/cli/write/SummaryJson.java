package cnsc.internal.cli.write;

import cnsc.Iteration;
import cnsc.Model;
import cnsc.Patches;
import cnsc.spi.Choices;
import cnsc.spi.WholeFile;
import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** A model's summary as JSON, with the fields that docs/command-line.md lists. */
public final class SummaryJson {
  /** Rises when a field goes or changes its meaning. */
  private static final int FORMAT = 1;

  private SummaryJson() {}

  /** Writes the file whole or not at all, with at most {@code top} attributes for each atom. */
  public static void write(Model model, List<String> warnings, int top, Path file)
      throws IOException {
    WholeFile.write(
        file,
        out -> {
          try (JsonGenerator json =
              new JsonFactory().createGenerator(out).useDefaultPrettyPrinter()) {
            json.writeStartObject();
            writeFit(json, model, warnings);
            writeShapes(json, model);
            writeAtoms(json, model, top);
            json.writeEndObject();
            json.writeRaw('\n');
          }
        });
  }

  private static void writeFit(JsonGenerator json, Model model, List<String> warnings)
      throws IOException {
    json.writeNumberField("format", FORMAT);
    json.writeStringField("overview", model.overview());
    json.writeNumberField("attributes", model.attributes());
    writeNumber(json, "loss", model.loss());
    writeNumber(json, "lambda", model.lambda());
    json.writeStringField("scale", Choices.word(model.scale()));
    json.writeStringField("units", Choices.word(model.units()));
    json.writeObjectFieldStart("settings");
    for (Map.Entry<String, String> option : model.options().entrySet()) {
      json.writeStringField(option.getKey(), option.getValue());
    }
    json.writeEndObject();
    json.writeFieldName("warnings");
    json.writeArray(warnings.toArray(String[]::new), 0, warnings.size());
    json.writeArrayFieldStart("history");
    for (Iteration iteration : model.history()) {
      json.writeStartObject();
      writeNumber(json, "loss", iteration.loss());
      json.writeBooleanField("estimate", iteration.estimate());
      json.writeEndObject();
    }
    json.writeEndArray();
  }

  private static void writeShapes(JsonGenerator json, Model model) throws IOException {
    if (model.clusters().isPresent()) {
      json.writeNumberField("clusters", model.clusters().get().size());
    }
    if (model.patches().isPresent()) {
      Patches patches = model.patches().get();
      json.writeObjectFieldStart("patches");
      json.writeNumberField("width", patches.width());
      json.writeNumberField("height", patches.height());
      json.writeNumberField("channels", patches.channels());
      json.writeNumberField("size", patches.size());
      json.writeNumberField("pool", patches.pool());
      json.writeEndObject();
    }
  }

  private static void writeAtoms(JsonGenerator json, Model model, int top) throws IOException {
    List<String> atoms = model.atomNames();
    List<String> attributes = AtomTables.profileNames(model);
    double[] shares = model.shares();
    double[] usage = model.usage();
    double[] stability = model.stability();
    json.writeArrayFieldStart("atoms");
    for (int j = 0; j < model.size(); j++) {
      json.writeStartObject();
      json.writeStringField("name", atoms.get(j));
      writeNumber(json, "share", shares[j]);
      writeNumber(json, "usage", usage[j]);
      writeNumber(json, "stability", stability.length > 0 ? stability[j] : Double.NaN);
      double[] profile = model.profile(j);
      json.writeArrayFieldStart("top");
      for (int a : model.topAttributes(j, top)) {
        json.writeStartObject();
        json.writeStringField("attribute", attributes.get(a));
        writeNumber(json, "weight", profile[a]);
        json.writeEndObject();
      }
      json.writeEndArray();
      json.writeEndObject();
    }
    json.writeEndArray();
  }

  /** JSON has no NaN or infinity, so those become null. */
  private static void writeNumber(JsonGenerator json, String name, double value)
      throws IOException {
    if (Double.isFinite(value)) {
      json.writeNumberField(name, value);
    } else {
      json.writeNullField(name);
    }
  }
}
