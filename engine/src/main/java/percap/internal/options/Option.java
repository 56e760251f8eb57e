package percap.internal.options;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import percap.ensemble.Arguments;
import percap.ensemble.BadParameter;

/**
 * A parameter that is given as text: its name, its help, how it is read and checked, and its
 * default. Commands, sweeps, run folders and the library's own checks all go by this one
 * declaration.
 */
public final class Option<T> {
  /** How a value is written. */
  public enum Form {
    /** One decimal number. */
    NUMBER,
    /** One whole number. */
    WHOLE,
    /** One of a few words. */
    CHOICE,
    /** Overlaps with their shares: {@code R=share,R=share}. */
    HISTOGRAM,
    /** Rows of numbers: {@code 1,0.5;0.5,1}. */
    MATRIX,
    TEXT,
    /** It is given or not, and has no value. */
    FLAG
  }

  private record Help(String symbol, String description) {}

  private record Range(double least, double most) {
    static final Range ANY = new Range(Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY);
  }

  private final String name;
  private final Form form;
  private final Help help;
  private final Range range;
  private final Function<Arguments, T> reader;
  private final @Nullable T fallback;
  private final boolean swept;

  private Option(
      String name,
      Form form,
      Help help,
      Range range,
      Function<Arguments, T> reader,
      @Nullable T fallback,
      boolean swept) {
    this.name = name;
    this.form = form;
    this.help = help;
    this.range = range;
    this.reader = reader;
    this.fallback = fallback;
    this.swept = swept;
  }

  /** A number whose range is checked by whatever takes it. */
  public static Option<Double> number(String name, String symbol, String description) {
    return number(name, symbol, Range.ANY.least, Range.ANY.most, description);
  }

  public static Option<Double> number(
      String name, String symbol, double least, double most, String description) {
    return new Option<>(
        name,
        Form.NUMBER,
        new Help(symbol, description),
        new Range(least, most),
        given -> BadParameter.within(name, given.number(name), least, most),
        null,
        false);
  }

  public static Option<Integer> whole(
      String name, String symbol, int least, int most, String description) {
    return new Option<>(
        name,
        Form.WHOLE,
        new Help(symbol, description),
        new Range(least, most),
        given -> given.whole(name, least, most),
        null,
        false);
  }

  public static <T> Option<T> choice(
      String name, String symbol, List<T> choices, String description) {
    return of(name, Form.CHOICE, symbol, description, given -> given.choice(name, choices));
  }

  public static Option<String> text(String name, String symbol, String description) {
    return of(name, Form.TEXT, symbol, description, given -> given.text(name));
  }

  public static Option<Boolean> flag(String name, String description) {
    return of(name, Form.FLAG, "", description, given -> !given.text(name).equals("false"))
        .orElse(false);
  }

  static <T> Option<T> of(
      String name, Form form, String symbol, String description, Function<Arguments, T> reader) {
    return new Option<>(name, form, new Help(symbol, description), Range.ANY, reader, null, false);
  }

  /** With a default. An option without one is required wherever it is {@link #read}. */
  public Option<T> orElse(T value) {
    return new Option<>(name, form, help, range, reader, value, swept);
  }

  /** One that takes a list, or if it is numeric a range, and then gives a result for each value. */
  public Option<T> swept() {
    return new Option<>(name, form, help, range, reader, fallback, true);
  }

  /** The same option for a command that takes only one value. */
  public Option<T> single() {
    return new Option<>(name, form, help, range, reader, fallback, false);
  }

  /** The same option, with the help that suits one command. */
  public Option<T> described(String description) {
    return new Option<>(
        name, form, new Help(help.symbol, description), range, reader, fallback, swept);
  }

  public String name() {
    return name;
  }

  public Form form() {
    return form;
  }

  /** What stands for its value in the help. */
  public String symbol() {
    return help.symbol;
  }

  public String description() {
    return help.description;
  }

  public boolean isSwept() {
    return swept;
  }

  public boolean isNumeric() {
    return form == Form.NUMBER || form == Form.WHOLE;
  }

  public boolean isIn(Arguments given) {
    return given.has(name);
  }

  public T byDefault() {
    return Objects.requireNonNull(fallback, name);
  }

  /** The value that was given, or else the default. */
  public T read(Arguments given) {
    return fallback == null || isIn(given) ? reader.apply(given) : fallback;
  }

  /** The value that was given, if one was. */
  public Optional<T> find(Arguments given) {
    return isIn(given) ? Optional.of(reader.apply(given)) : Optional.empty();
  }

  /** Returns a number that a program gave, if it is within the range. */
  public double check(double value) {
    return BadParameter.within(name, value, range.least, range.most);
  }
}
