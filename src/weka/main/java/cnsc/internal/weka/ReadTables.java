package cnsc.internal.weka;

import java.io.File;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import weka.core.Instance;
import weka.core.Instances;
import weka.core.converters.AbstractFileLoader;
import weka.core.converters.BatchConverter;
import weka.core.converters.ConverterResources;
import weka.core.converters.ConverterUtils;

/**
 * Serves tables that are already in memory to Weka's evaluations, which take only the names of
 * files. Weka finds a loader by a name's ending, so this one has an ending of its own.
 */
public final class ReadTables extends AbstractFileLoader implements BatchConverter {
  private static final long serialVersionUID = 1;
  private static final String ENDING = ".cnsc-table";
  private static final Map<String, Instances> TABLES = new ConcurrentHashMap<>();

  private String name = "";

  /** Weka makes a loader each time that it opens a name. */
  public ReadTables() {}

  /** Returns the name under which Weka finds a table, until {@link #withdraw}. */
  static String offer(Instances table) {
    // The first use of this class makes a new table of loaders, which would lose the entry.
    ConverterUtils.getFileLoaders();
    ConverterResources.getFileLoaders().put(ENDING, List.of(ReadTables.class.getName()));
    String name = UUID.randomUUID() + ENDING;
    TABLES.put(name, table);
    return name;
  }

  static void withdraw(String name) {
    TABLES.remove(name);
    if (TABLES.isEmpty()) {
      ConverterResources.getFileLoaders().remove(ENDING);
    }
  }

  @Override
  public void setFile(File file) {
    name = file.getName();
  }

  @Override
  public Instances getStructure() {
    return new Instances(TABLES.get(name), 0);
  }

  /** Returns a copy, as an evaluation shuffles its rows. */
  @Override
  public Instances getDataSet() {
    return new Instances(TABLES.get(name));
  }

  @Override
  public Instance getNextInstance(Instances structure) throws IOException {
    throw new IOException("The table is only read whole.");
  }

  @Override
  public String getFileExtension() {
    return ENDING;
  }

  @Override
  public String[] getFileExtensions() {
    return new String[] {ENDING};
  }

  @Override
  public String getFileDescription() {
    return "Tables that CNSC has read";
  }

  @Override
  public String getRevision() {
    return "";
  }
}
