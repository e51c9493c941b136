package cnsc.elki;

import elki.datasource.AbstractDatabaseConnection;
import elki.datasource.FileBasedDatabaseConnection;
import elki.utilities.optionhandling.OptionID;
import elki.utilities.optionhandling.parameterization.Parameterization;
import elki.utilities.optionhandling.parameterization.TrackParameters;
import elki.utilities.optionhandling.parameters.Parameter;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * How ELKI was told to read its data. ELKI's applications track the options of a task, and set up
 * the parser before any filter or algorithm. A program that builds its own database tells nothing.
 *
 * @param values those of the options so far, by name
 */
record Input(Map<String, Object> values) {
  static Input of(Parameterization config) {
    Map<String, Object> values = new HashMap<>();
    if (config instanceof TrackParameters task) {
      task.getAllParameters().stream()
          .map(tracked -> tracked.getParameter())
          .filter(Parameter::isDefined)
          .forEach(option -> values.put(option.getOptionID().getName(), option.getValue()));
    }
    return new Input(values);
  }

  <T> Optional<T> value(OptionID option, Class<T> type) {
    return Optional.ofNullable(values.get(option.getName()))
        .filter(type::isInstance)
        .map(type::cast);
  }

  /** The input, if it is a file on this machine that can be read a second time. */
  Optional<Path> file() {
    return value(FileBasedDatabaseConnection.Par.INPUT_ID, URI.class)
        .filter(uri -> uri.getScheme() == null || uri.getScheme().equals("file"))
        .map(uri -> uri.isAbsolute() ? Path.of(uri) : Path.of(uri.getPath()))
        .filter(Files::isRegularFile);
  }

  /** Whether the parser is of this class, or of a subclass. */
  boolean isParsedBy(Class<?> parser) {
    return value(AbstractDatabaseConnection.Par.PARSER_ID, Class.class)
        .filter(parser::isAssignableFrom)
        .isPresent();
  }

  /** Whether another add-on's or ELKI's own filter may have changed the columns first. */
  boolean isFiltered() {
    return value(AbstractDatabaseConnection.Par.FILTERS_ID, List.class)
        .filter(filters -> !filters.isEmpty() && !filters.get(0).equals(CNSCFilter.class))
        .isPresent();
  }
}
