package percap.ensemble;

import static percap.ensemble.BadParameter.show;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.stream.Collectors;

/** Parameter values given as text, by name. */
public record Arguments(Map<String, String> values) {
  public Arguments {
    values = Map.copyOf(values);
  }

  /** Turns a description back into text. */
  public static Arguments of(Map<String, Object> description) {
    Map<String, String> values = new HashMap<>();
    description.forEach((parameter, value) -> values.put(parameter, value.toString()));
    return new Arguments(values);
  }

  public Arguments with(String parameter, String text) {
    Map<String, String> changed = new HashMap<>(values);
    changed.put(parameter, text);
    return new Arguments(changed);
  }

  public Arguments without(List<String> parameters) {
    Map<String, String> changed = new HashMap<>(values);
    parameters.forEach(changed::remove);
    return new Arguments(changed);
  }

  public boolean has(String parameter) {
    return values.containsKey(parameter);
  }

  public String text(String parameter) {
    String text = values.get(parameter);
    if (text == null) {
      throw new BadParameter(parameter, "is required");
    }
    return text;
  }

  public double number(String parameter) {
    return BadParameter.number(parameter, text(parameter));
  }

  public double number(String parameter, double fallback) {
    return has(parameter) ? number(parameter) : fallback;
  }

  /** A whole number from {@code least} to {@code most}. */
  public int whole(String parameter, int least, int most) {
    if (!text(parameter).matches("[-+.\\deE ]+")) {
      throw new BadParameter(
          parameter, "has '" + text(parameter) + "' where one whole number belongs");
    }
    double value = number(parameter);
    if (value != Math.rint(value)) {
      throw new BadParameter(parameter, "is " + show(value) + "; it must be a whole number");
    }
    return (int) BadParameter.within(parameter, value, least, most);
  }

  /** Which of two parameters is given, where exactly one must be. */
  public String either(String first, String second) {
    if (has(first) == has(second)) {
      throw new BadParameter(
          first,
          has(first) ? "cannot be given with `" + second + "`" : "or `" + second + "` is required");
    }
    return has(first) ? first : second;
  }

  public OptionalDouble optional(String parameter) {
    return has(parameter) ? OptionalDouble.of(number(parameter)) : OptionalDouble.empty();
  }

  /** The choice whose text is given, in any letter case. */
  public <T> T choice(String parameter, List<T> choices) {
    for (T choice : choices) {
      if (choice.toString().equalsIgnoreCase(text(parameter))) {
        return choice;
      }
    }
    String names = choices.stream().map(String::valueOf).collect(Collectors.joining(", "));
    throw new BadParameter(parameter, "is '" + text(parameter) + "'; choose one of " + names);
  }
}
