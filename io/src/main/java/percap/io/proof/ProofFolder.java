package percap.io.proof;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.SequencedMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import percap.capacity.Capacity;
import percap.ensemble.Arguments;
import percap.io.AtomicFile;
import percap.io.BadFile;
import percap.solver.Threshold;
import tools.jackson.jr.ob.JSON;

/**
 * The folder to which a sweep writes its proofs. Any number of threads and processes may share it.
 * A file appears whole or not at all, and one that has content is replaced only by one with a
 * narrower bracket.
 */
public final class ProofFolder {
  /** These choose the instances, and change none of them. */
  private static final List<String> SAMPLING = List.of("instances", "precision", "shard");

  private record Point(String json, Map<String, String> options, boolean learnsBias) {
    static Point of(SequencedMap<String, Object> description) {
      SequencedMap<String, Object> own = new LinkedHashMap<>(description);
      SAMPLING.forEach(own::remove);
      Arguments options = Arguments.of(own);
      return new Point(
          JSON.std.asString(own), options.values(), Capacity.read(options).ensemble().learnsBias());
    }
  }

  private record Ends(int low, int high) {
    static Ends of(Threshold bracket) {
      return new Ends(bracket.low(), bracket.high().orElse(Integer.MAX_VALUE));
    }

    boolean lieWithin(Threshold bracket) {
      return low >= bracket.low() && high <= of(bracket).high;
    }
  }

  private final Path folder;
  private final List<Point> points;

  /** The files that are known to be of these experiments. */
  private final Map<ProofName, Ends> stored = new ConcurrentHashMap<>();

  private ProofFolder(Path folder, List<Point> points) {
    this.folder = folder;
    this.points = points;
  }

  /**
   * Opens a folder, which is made if need be.
   *
   * @param experiments the description of each point of the sweep
   * @throws BadFile if it cannot be written to, or one of these points has a file there that is not
   *     of its experiment
   */
  public static ProofFolder open(Path folder, List<SequencedMap<String, Object>> experiments) {
    ProofFolder opened = new ProofFolder(folder, experiments.stream().map(Point::of).toList());
    if (!isWritable(folder)) {
      throw new BadFile(folder, "is not a folder that can be written to");
    }
    files(folder).stream()
        .flatMap(file -> ProofName.of(file).stream())
        .filter(name -> name.point() < experiments.size())
        .forEach(opened::has);
    return opened;
  }

  /** What may be proofs: the .npz files and all named point-*, by point and then by instance. */
  public static List<Path> files(Path folder) {
    if (!Files.isDirectory(folder)) {
      throw new BadFile(
          folder, Files.exists(folder) ? "is not a folder" : "there is no such folder");
    }
    ProofName other = new ProofName(Integer.MAX_VALUE, 0);
    try (Stream<Path> all = Files.list(folder)) {
      return all.filter(file ->
              String.valueOf(file.getFileName())
                  .toLowerCase(Locale.ROOT)
                  .matches("point-.*|[^.].*\\.npz"))
          .map(file -> Map.entry(ProofName.of(file).orElse(other), file))
          .sorted(
              Map.Entry.<ProofName, Path>comparingByKey()
                  .thenComparing(Map.Entry::getValue, Comparator.naturalOrder()))
          .map(Map.Entry::getValue)
          .toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /**
   * Whether proofs of this bracket, or of a narrower one, are stored, by this process or by
   * another.
   *
   * @throws BadFile if something else has their name
   */
  public boolean covers(int point, int instance, Threshold bracket) {
    ProofName name = new ProofName(point, instance);
    return has(name) && Objects.requireNonNull(stored.get(name)).lieWithin(bracket);
  }

  /**
   * Stores an instance's proofs. If it has some already, each end keeps the better one.
   *
   * @throws BadFile if something else has their name
   */
  public void write(int point, int instance, Threshold found) {
    ProofName name = new ProofName(point, instance);
    Point experiment = points.get(point);
    try {
      while (!has(name)) {
        if (AtomicFile.create(
            path(name), ProofFile.of(experiment.json, name, found, experiment.learnsBias)::write)) {
          stored.put(name, Ends.of(found));
        }
      }
      if (!covers(point, instance, found)) {
        Threshold narrower = narrower(ProofFile.read(path(name)).claim(), found);
        AtomicFile.write(
            path(name),
            ProofFile.of(experiment.json, name, narrower, experiment.learnsBias)::write);
        stored.put(name, Ends.of(narrower));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Threshold narrower(Threshold one, Threshold other) {
    Threshold low = one.low() >= other.low() ? one : other;
    Threshold high = Ends.of(one).high <= Ends.of(other).high ? one : other;
    return new Threshold(low.low(), high.high(), false, 0, low.lowProof(), high.highProof());
  }

  private boolean has(ProofName name) {
    if (stored.containsKey(name)) {
      return true;
    }
    Path file = path(name);
    if (!Files.exists(file, LinkOption.NOFOLLOW_LINKS) || AtomicFile.isEmpty(file)) {
      return false;
    }
    ProofFile found;
    try {
      found = ProofFile.read(file);
      found.requireUnchanged(file);
    } catch (BadFile e) {
      throw new BadFile(e.getMessage() + "; move it away, or write the proofs to another folder");
    }
    String difference =
        difference(Arguments.of(found.options()).values(), points.get(name.point()).options);
    if (!difference.isEmpty()) {
      throw new BadFile(
          file,
          "is of another experiment (%s); write the proofs to another folder"
              .formatted(difference));
    }
    stored.put(name, Ends.of(found.claim()));
    return true;
  }

  /** As in {@code seed '1', not '2'}. */
  private static String difference(Map<String, String> theirs, Map<String, String> ours) {
    return Stream.concat(theirs.keySet().stream(), ours.keySet().stream())
        .distinct()
        .sorted()
        .filter(key -> !Objects.equals(theirs.get(key), ours.get(key)))
        .map(key ->
            "%s %s, not %s".formatted(BadFile.printable(key), shown(theirs, key), shown(ours, key)))
        .collect(Collectors.joining("; "));
  }

  private static String shown(Map<String, String> options, String key) {
    String value = options.get(key);
    return value == null ? "unset" : BadFile.quote(value);
  }

  private static boolean isWritable(Path folder) {
    try {
      return Files.isWritable(Files.createDirectories(folder));
    } catch (IOException _) {
      return false;
    }
  }

  private Path path(ProofName name) {
    return folder.resolve(name.toString());
  }
}
