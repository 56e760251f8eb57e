package percap.io.array;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import percap.io.BadFile;

/**
 * Finds the arrays of a file by name.
 *
 * @param parts what is used only if it is named: groups, and the parts of one array
 * @param links the path that each soft link stands for
 */
public record ArrayNames(
    Path file, List<Array> arrays, List<Array> parts, Map<String, String> links) {
  /** As many as HDF5 follows. */
  private static final int MOST_LINKS = 16;

  private static final Array.Unusable GROUP =
      new Array.Unusable("is a group or a struct; name one of its arrays by its path, as in set/X");

  public static Array group(String name) {
    return new Array(name, List.of(), false, GROUP);
  }

  public static boolean isGroup(Array array) {
    return array.content().equals(GROUP);
  }

  /** A link gives the array that it leads to, or an unusable one if it leads nowhere. */
  public Optional<Array> find(String name) {
    String path = normal(name);
    for (int followed = 0; followed <= MOST_LINKS; followed++) {
      String wanted = path;
      List<Array> found =
          Stream.concat(arrays.stream(), parts.stream())
              .filter(array -> array.name().equals(wanted) || array.name().equals(name))
              .toList();
      if (found.size() > 1) {
        throw new BadFile(file, "it has several arrays named " + BadFile.quote(name));
      }
      Optional<String> link =
          links.keySet().stream().filter(start -> (wanted + "/").startsWith(start + "/")).findAny();
      if (!found.isEmpty() || link.isEmpty()) {
        return found.stream().findFirst().or(() -> dangling(normal(name)));
      }
      path = normal(links.get(link.get()) + path.substring(link.get().length()));
    }
    return dangling(normal(name));
  }

  /** The array that an option names. */
  public Array named(String name, String option) {
    return find(name)
        .orElseThrow(() ->
            new BadFile(
                file,
                "%s is %s, but it holds %s"
                    .formatted(option, BadFile.quote(name), listed(arrays))));
  }

  /** The arrays of any group or struct that have one of these names. */
  public List<Array> nested(List<String> names) {
    Predicate<String> named = path -> names.stream().anyMatch(name -> path.endsWith("/" + name));
    return Stream.concat(
            arrays.stream().filter(array -> named.test(array.name())),
            links.keySet().stream().filter(named).sorted().flatMap(path -> find(path).stream()))
        .distinct()
        .toList();
  }

  public static String listed(List<Array> arrays) {
    return arrays.isEmpty()
        ? "no arrays"
        : BadFile.listed(
            arrays.stream()
                .map(array ->
                    array.name() + (array.shape().isEmpty() ? "" : "(" + array.dimensions() + ")"))
                .toList());
  }

  private Optional<Array> dangling(String name) {
    return Optional.ofNullable(links.get(name))
        .map(target ->
            Array.unusable(
                name, "is a link to " + BadFile.quote(target) + ", where there is no array", true));
  }

  private static String normal(String path) {
    return Arrays.stream(path.split("/", -1))
        .filter(step -> !step.isEmpty() && !step.equals("."))
        .collect(Collectors.joining("/"));
  }
}
