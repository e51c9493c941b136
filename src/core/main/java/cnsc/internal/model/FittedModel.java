package cnsc.internal.model;

import java.util.Map;

/**
 * All that a model file holds.
 *
 * @param options each option's value as text, by name
 * @param extras further sections by name, such as the clusterer's
 */
public record FittedModel(
    Dictionary dictionary,
    Map<String, String> options,
    Report report,
    Map<String, byte[]> extras) {}
