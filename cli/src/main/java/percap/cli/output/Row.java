package percap.cli.output;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import percap.capacity.Brackets;
import percap.ensemble.Arguments;
import percap.internal.options.Catalogue;
import percap.internal.options.Option;
import percap.solver.Rank;
import percap.statistics.Measured;

/**
 * One result, by key. A value is null, a number, text, a {@link Span}, another row, or a list of
 * values. Numbers that are not finite count as null.
 */
public final class Row {
  public final SequencedMap<String, @Nullable Object> values = new LinkedHashMap<>();

  /** Two numbers: an array in JSON, and the columns {@code _low} and {@code _high} in a table. */
  public record Span(double low, double high) {}

  /** The key under which an option's value is reported. */
  public static String key(String option) {
    return option.replace('-', '_');
  }

  public Row put(String key, @Nullable Object value) {
    values.put(key, value instanceof Double number && !Double.isFinite(number) ? null : value);
    return this;
  }

  public Row putOptions(Map<String, Object> options) {
    options.forEach((option, value) -> put(key(option), value));
    return this;
  }

  /** Adds the ensemble's numeric options that were given but are not in the row, such as c. */
  public Row putMissing(Arguments point) {
    for (Option<?> parameter : Catalogue.parameters()) {
      if (parameter.isNumeric() && point.has(parameter.name())) {
        values.putIfAbsent(key(parameter.name()), point.number(parameter.name()));
      }
    }
    return this;
  }

  /** Puts a value under {@code key}, and its standard error under {@code key_stderr}. */
  public Row putMeasured(String key, Measured measured) {
    return put(key, measured.value()).put(key + "_stderr", measured.stderr());
  }

  /** Puts a command's main result under {@code key}, {@code stderr} and {@code ci95}. */
  public Row putMain(String key, Measured measured) {

    return put(key, measured.value())
        .put("stderr", measured.stderr())
        .put("ci95", new Span(measured.low(), measured.high()));
  }

  /** Puts {@code [low, high]} for each instance. They are made as they are read, only for JSON. */
  public Row putBrackets(Brackets brackets) {
    IntFunction<List<Number>> pair =
        i ->
            List.of(
                brackets.low(i),
                brackets.high(i).isPresent()
                    ? (Number) brackets.high(i).getAsInt()
                    : (Number) Double.POSITIVE_INFINITY);
    Iterable<List<Number>> pairs =
        () -> IntStream.range(0, brackets.size()).mapToObj(pair).iterator();
    return put("brackets", pairs);
  }

  public Row putRank(Optional<Rank> rank) {
    return put("rank", rank.map(Rank::value).orElse(null));
  }

  /** Puts under {@code key_bounds} what a result lies between, if it has bounds and no value. */
  public Row putBounds(String key, Measured measured) {
    Measured shown = measured.isBounded() ? measured : Measured.UNKNOWN;
    return put(key + "_bounds", new Span(shown.low(), shown.high()));
  }

  /** The value, or else the bounds, of what {@link #putMeasured} and {@link #putBounds} put. */
  public Measured measured(String key, String error) {
    return values.get(key + "_bounds") instanceof Span span && !Double.isNaN(span.low)
        ? Measured.bounds(span.low, span.high)
        : Measured.normal(number(key), number(error));
  }

  /** With the values of each inner row beside the others, under {@code outer_inner}. */
  public Row flat() {
    Row flat = new Row();
    values.forEach((key, value) -> {
      if (value instanceof Row inner) {
        inner.flat().values.forEach((part, item) -> flat.put(key + "_" + part, item));
      } else {
        flat.put(key, value);
      }
    });
    return flat;
  }

  public List<?> notes() {
    return values.get("notes") instanceof List<?> notes ? notes : List.of();
  }

  /** A number, or NaN if there is none. */
  public double number(String key) {
    return values.get(key) instanceof Number number ? number.doubleValue() : Double.NaN;
  }
}
