package cnsc.internal.weka;

import cnsc.internal.files.TableFiles;
import cnsc.internal.output.Outputs;
import cnsc.spi.Refusal;
import cnsc.spi.Setting;
import cnsc.spi.WholeFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import weka.core.Instances;
import weka.core.Option;
import weka.core.SingleIndex;
import weka.core.Utils;
import weka.filters.Filter;

/**
 * Weka's command line for filters, with the same options. It differs where Weka's loses data: a
 * malformed row is an error, files are written whole and unrounded, and failure has a status.
 */
public final class FilterCommand {
  private static final String GENERAL_HELP =
      """

      General options:

      -h
      \tPrint this help.
      -i <file>, -o <file>
      \tThe input and the output. (default: standard input and output)
      -c <first, last or a number>
      \tThe class attribute, which passes through. (default: none)
      -b -r <file> -s <file>
      \tBatch mode: also filter a second input, into a second output.
      -decimal <number>
      \tThe most decimals to write. (default: all)
      """;

  // The shell may have redirected these to files that the options name too.
  private static final String STANDARD_INPUT = "/dev/stdin";
  private static final Path STANDARD_OUTPUT = Path.of("/dev/stdout");

  private FilterCommand() {}

  public static void run(Filter filter, String[] arguments) {
    Commands.run(
        filter,
        () -> {
          if (Utils.getFlag("h", arguments) || Utils.getFlag("help", arguments)) {
            printHelp(filter);
          } else {
            filter(filter, arguments);
          }
        });
  }

  private static void filter(Filter filter, String[] arguments) throws Exception {
    boolean batch = Utils.getFlag("b", arguments);
    String firstInput = Utils.getOption("i", arguments);
    String firstOutput = Utils.getOption("o", arguments);
    String secondInput = batch ? Utils.getOption("r", arguments) : "";
    String secondOutput = batch ? Utils.getOption("s", arguments) : "";
    String classIndex = Utils.getOption("c", arguments);
    String decimalText = Utils.getOption("decimal", arguments);
    int decimals =
        decimalText.isEmpty()
            ? Outputs.ALL_DECIMALS
            : OptionList.parse(Setting.whole("decimal", "decimal", 0, 0, "", ""), decimalText);
    filter.setOptions(arguments);
    if (batch && (firstInput.isEmpty() || secondInput.isEmpty())) {
      throw new IllegalArgumentException("Batch mode needs two inputs: give -i and -r.");
    }
    List<Path> outputs = new ArrayList<>(paths(firstOutput, secondOutput));
    if ((firstOutput.isEmpty() || (batch && secondOutput.isEmpty()))
        && Files.isRegularFile(STANDARD_OUTPUT)) {
      outputs.add(STANDARD_OUTPUT);
    }
    requireDistinct(
        filter, paths(firstInput.isEmpty() ? STANDARD_INPUT : firstInput, secondInput), outputs);
    List<Instances> inputs =
        firstInput.isEmpty()
            ? List.of(TableFiles.readStandardInput())
            : TableFiles.read(
                paths(firstInput, secondInput),
                width -> classColumn(classIndex, width),
                null,
                Remarks.PRINTED.warn());
    if (!classIndex.isEmpty()) {
      inputs.forEach(data -> data.setClassIndex(classColumn(classIndex, data.numAttributes())));
    }
    Instances first = inputs.get(0);
    if (batch) {
      requireSameHeader(first, inputs.get(1), secondInput);
    }
    filter.setInputFormat(first);
    Instances firstResult = Filter.useFilter(first, filter);
    Instances secondResult = batch ? applySecond(filter, inputs.get(1), secondInput) : null;
    write(firstResult, firstOutput, decimals);
    if (secondResult != null) {
      write(secondResult, secondOutput, decimals);
    }
  }

  private static Instances applySecond(Filter filter, Instances data, String file)
      throws Exception {
    try {
      return Filter.useFilter(data, filter);
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException("In '" + file + "': " + e.getMessage(), e);
    }
  }

  /** Refuses an output that would replace an input or another output, the filter's own included. */
  private static void requireDistinct(Filter filter, List<Path> inputs, List<Path> outputs)
      throws Exception {
    List<Path> taken = new ArrayList<>(inputs);
    if (filter instanceof CodingFilter cnsc) {
      SchemeFiles files = new SchemeFiles(cnsc.optionTexts(), null);
      for (Path written : files.named(SchemeFiles.SAVE_MODEL, FilterOptions.EXPORT_ATOMS)) {
        WholeFile.requireWritable(written, inputs.toArray(Path[]::new));
        taken.add(written);
      }
      taken.addAll(
          files.named(SchemeFiles.LOAD_MODEL, FilterOptions.INITIAL_ATOMS, Setting.DICTIONARY));
    }
    for (Path output : outputs) {
      WholeFile.requireWritable(output, taken.toArray(Path[]::new));
      TableFiles.requireArff(output);
      taken.add(output);
    }
  }

  static List<Path> paths(String... names) {
    return Stream.of(names).filter(name -> !name.isEmpty()).map(Path::of).toList();
  }

  /** The place that -c names among so many attributes, or −1 if it is empty. */
  static int classColumn(String classIndex, int width) {
    if (classIndex.isEmpty()) {
      return -1;
    }
    try {
      SingleIndex index = new SingleIndex(classIndex);
      index.setUpper(width - 1);
      return index.getIndex();
    } catch (IllegalArgumentException e) {
      throw Refusal.format(
          "The class (-c) must be first, last or from 1 to %s, not '%s'.", width, classIndex);
    }
  }

  private static void requireSameHeader(Instances first, Instances second, String file) {
    SecondFile.requireAttributes(first, second, file);
    SecondFile.respell(first, second);
    if (!first.equalHeaders(second)) {
      throw Refusal.format(
          "The header of '%s' differs (%s): give both files one header.",
          file, first.equalHeadersMsg(second).replace('\n', ' '));
    }
  }

  private static void write(Instances data, String file, int decimals) throws IOException {
    if (!file.isEmpty()) {
      TableFiles.write(data, Path.of(file), decimals);
      return;
    }
    TableFiles.write(data, System.out, decimals);
    if (System.out.checkError()) {
      throw new IOException("Cannot write to standard output: it is closed, or the disk is full.");
    }
  }

  private static void printHelp(Filter filter) {
    System.out.println("Filter options:\n");
    for (Option option : Collections.list(filter.listOptions())) {
      System.out.println(option.synopsis() + "\n" + option.description());
    }
    System.out.print(GENERAL_HELP);
  }
}
