package percap.cli.options;

import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import percap.ensemble.BadParameter;

/**
 * Spells the parameters that a message names as its reader types them. The engine writes one as
 * {@code `max-load`} or {@code `max-load=3`}, which is {@code --max-load 3} on the command line and
 * {@code max_load=3} in Python.
 *
 * @param isOption tells a parameter from a user's own text that happens to be in backticks
 */
public record Spelling(boolean keywords, Predicate<String> isOption) {
  /** These are given by position, so they have no flag. */
  private static final List<String> POSITIONAL = List.of("ensemble", "name", "data");

  static String flag(String parameter) {
    return (parameter.length() == 1 && !parameter.equals("c") ? "-" : "--") + parameter;
  }

  public String of(BadParameter refusal) {
    String name = refusal.parameter();
    String problem = String.valueOf(refusal.getMessage()).substring(name.length());
    return (POSITIONAL.contains(name) ? "the " + name : spell(name, null)) + of(problem);
  }

  public String of(String message) {
    if (message.indexOf('`') < 0) {
      return message;
    }
    return Pattern.compile("`([a-z][a-z-]*)(?:=([^`]*))?`")
        .matcher(message)
        .replaceAll(it ->
            Matcher.quoteReplacement(
                isOption.test(it.group(1)) ? spell(it.group(1), it.group(2)) : it.group()));
  }

  private String spell(String name, @Nullable String value) {
    if (!keywords) {
      return flag(name) + (value == null ? "" : " " + value);
    }
    String keyword = name.replace('-', '_');
    if (value == null) {
      return keyword;
    }
    return keyword + "=" + (value.matches("[-+.\\deE]+") ? value : '"' + value + '"');
  }
}
