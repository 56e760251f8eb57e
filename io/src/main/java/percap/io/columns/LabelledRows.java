package percap.io.columns;

import java.util.List;
import java.util.function.IntFunction;
import percap.patterns.Samples;

/**
 * What a reader has found, before it is packed.
 *
 * @param rows the values, with NaN for those that are missing
 * @param titles what a note calls each feature
 * @param notes what was skipped or assumed
 */
public record LabelledRows(
    String name,
    String format,
    int dimension,
    Samples.Rows rows,
    IntFunction<String> titles,
    Labels labels,
    List<String> notes) {}
