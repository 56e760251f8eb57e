package percap.io.data;

import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import percap.ensemble.Arguments;
import percap.ensemble.BadParameter;
import percap.io.columns.ReadChoices;

/**
 * What a file cannot say for itself.
 *
 * @param label the label column's name or number from 1, or the label array's name; it refers to
 *     the file of {@code labels} if there is one
 * @param labels a second file that holds the labels
 * @param arrays the data arrays of a container; empty for the default
 * @param transpose whether the file has a column for each sample
 * @param header whether a table has one; empty to find out
 * @param ignore columns that are not features: names, numbers from 1, or ranges such as 1-3
 * @param keep columns that are features, though they look like an index
 * @param decimal a table's decimal mark, which makes the other mark a separator of thousands
 * @param separator what stands between a table's cells; empty to find out
 * @param encoding that of text; empty for UTF-8
 * @param dropMissing whether a row with a missing value or label is left out, and not refused
 */
public record ReadOptions(
    Optional<String> label,
    Optional<Path> labels,
    List<String> arrays,
    boolean transpose,
    Optional<Boolean> header,
    List<String> ignore,
    List<String> keep,
    Optional<Character> decimal,
    Optional<Character> separator,
    Optional<Charset> encoding,
    boolean dropMissing)
    implements ReadChoices {
  public ReadOptions {
    arrays = List.copyOf(arrays);
    ignore = List.copyOf(ignore);
    keep = List.copyOf(keep);
  }

  /** Reads the command line's options of these names, with {@code array} for {@code arrays}. */
  public static ReadOptions of(Arguments given) {
    return new ReadOptions(
        text(given, "label"),
        text(given, "labels").map(Path::of),
        list(given, "array"),
        given.has("transpose"),
        text(given, "header").map(_ -> given.choice("header", List.of("yes", "no")).equals("yes")),
        list(given, "ignore"),
        list(given, "keep"),
        sign(given, "decimal", List.of("point", "comma"), ".,"),
        sign(given, "separator", List.of("comma", "semicolon", "tab", "bar", "space"), ",;\t| "),
        text(given, "encoding").map(ReadOptions::charset),
        given.has("drop-missing"));
  }

  private static Optional<Character> sign(
      Arguments given, String option, List<String> names, String signs) {
    return Optional.ofNullable(given.values().get(option))
        .map(_ -> signs.charAt(names.indexOf(given.choice(option, names))));
  }

  private static Charset charset(String name) {
    try {
      return Charset.forName(name);
    } catch (IllegalArgumentException _) {
      throw new BadParameter(
          "encoding", "is '" + name + "'; give a charset, such as windows-1252, GBK or UTF-16");
    }
  }

  private static Optional<String> text(Arguments given, String option) {
    if (given.has(option) && given.text(option).isBlank()) {
      throw new BadParameter(option, "is empty");
    }
    return Optional.ofNullable(given.values().get(option));
  }

  private static List<String> list(Arguments given, String option) {
    return text(given, option).stream()
        .flatMap(text -> Stream.of(text.split(",", -1)))
        .map(String::strip)
        .distinct()
        .toList();
  }
}
