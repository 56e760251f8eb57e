package percap.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SequencedMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import percap.capacity.Capacity;
import percap.capacity.Method;
import percap.capacity.Sampling;
import percap.ensemble.Arguments;
import percap.ensemble.BadParameter;
import percap.kernel.Kernels;
import tools.jackson.core.JacksonException;
import tools.jackson.jr.ob.JSON;

/**
 * A run folder's {@code run.json}.
 *
 * @param points the experiments in the order of the sweep, by the numbers that records call them
 * @param runs the version and the machine of each kind of run that has written to the folder
 */
record RunDescription(SequencedMap<Integer, Capacity> points, List<Object> runs) {
  static final String FILE = "run.json";

  private static final int FORMAT = 1;
  private static final String COMMAND = "capacity";

  static RunDescription read(Path file) throws IOException {
    Map<String, Object> stored;
    try {
      stored = JSON.std.mapFrom(Files.readAllBytes(file));
    } catch (JacksonException e) {
      throw new BadFile(
          file, "is damaged: " + e.getOriginalMessage().lines().findFirst().orElse(""));
    }
    if (stored == null || !(stored.get("format") instanceof Integer format)) {
      throw new BadFile(file, "has no format number, so percap did not write it");
    }
    if (format != FORMAT || !COMMAND.equals(stored.get("command"))) {
      throw new BadFile(
          file,
          "has format %d of '%s', and this percap reads format %d of '%s'; use a newer one"
              .formatted(format, stored.get("command"), FORMAT, COMMAND));
    }
    if (!(stored.get("points") instanceof List<?> listed && !listed.isEmpty())) {
      throw new BadFile(file, "is damaged: it lists no points");
    }
    SequencedMap<Integer, Capacity> points = new LinkedHashMap<>();
    for (Object point : listed) {
      readPoint(file, point, points);
    }
    return new RunDescription(
        points, stored.get("runs") instanceof List<?> runs ? List.copyOf(runs) : List.of());
  }

  private static void readPoint(Path file, Object point, Map<Integer, Capacity> points) {
    Map<String, String> options = new HashMap<>();
    if (point instanceof Map<?, ?> values) {
      values.forEach((key, value) -> options.put(key.toString().replace('_', '-'), "" + value));
    }
    try {
      Arguments given = new Arguments(options);
      int number = given.whole("point", 0, Integer.MAX_VALUE);
      Capacity experiment = Capacity.read(given);
      // No default may stand in for a lost value.
      experiment.describe().keySet().forEach(given::text);
      if (experiment.method() instanceof Method.Certified) {
        given.text("resolution");
      }
      if (points.put(number, experiment) != null) {
        throw new BadParameter("point", number + " is there twice");
      }
    } catch (BadParameter e) {
      throw new BadFile(
          file, "is damaged: in entry " + (points.size() + 1) + " of points, " + e.getMessage());
    }
  }

  /** What fixes the outcome of each instance: an experiment but for its choice of instances. */
  static Capacity identity(Capacity experiment) {
    return experiment.instances(1);
  }

  /** As in {@code seed 1, not 2}: where an experiment differs from the nearest of some others. */
  static String difference(Capacity experiment, Iterable<Capacity> others) {
    Map<String, Object> own = identity(experiment).describe();
    List<String> fewest = null;
    for (Capacity other : others) {
      Map<String, Object> theirs = identity(other).describe();
      TreeSet<String> keys = new TreeSet<>(own.keySet());
      keys.addAll(theirs.keySet());
      List<String> differences =
          keys.stream()
              .filter(key -> !Objects.equals(own.get(key), theirs.get(key)))
              .map(key -> key + " " + show(own.get(key)) + ", not " + show(theirs.get(key)))
              .toList();
      fewest = fewest == null || differences.size() < fewest.size() ? differences : fewest;
    }
    return fewest == null ? "" : String.join("; ", fewest);
  }

  private static String show(@Nullable Object value) {
    return value instanceof Double number
        ? BadParameter.show(number)
        : Objects.toString(value, "unset");
  }

  /** Of two choices of instances for one experiment, the one to keep: no fixed number shrinks. */
  static Sampling wider(Sampling earlier, Sampling later) {
    int count = Math.max(fixedCount(earlier), fixedCount(later));
    return switch (later) {
      case Sampling.Instances _ -> new Sampling.Instances(count);
      case Sampling.Shard shard -> new Sampling.Shard(count, shard.index(), shard.shards());
      case Sampling.Precision _ -> later;
    };
  }

  private static int fixedCount(Sampling sampling) {
    return switch (sampling) {
      case Sampling.Instances(int count) -> count;
      case Sampling.Shard shard -> shard.count();
      case Sampling.Precision _ -> 0;
    };
  }

  /** Writes the file, with these other runs and this one added. */
  void write(Path file, List<Object> others) throws IOException {
    List<Object> listed = new ArrayList<>();
    points.forEach((number, experiment) -> {
      Map<String, Object> point = new LinkedHashMap<>(Map.of("point", number));
      experiment.describe().forEach((option, value) -> point.put(option.replace('-', '_'), value));
      listed.add(point);
    });
    Map<String, Object> content = new LinkedHashMap<>();
    content.put("format", FORMAT);
    content.put("command", COMMAND);
    content.put("points", listed);
    content.put(
        "runs",
        Stream.of(runs, others, List.of(thisRun())).flatMap(List::stream).distinct().toList());
    String text = JSON.std.with(JSON.Feature.PRETTY_PRINT_OUTPUT).asString(content) + "\n";
    if (!Files.exists(file) || !Arrays.equals(Files.readAllBytes(file), text.getBytes(UTF_8))) {
      AtomicFile.write(file, out -> out.write(text.getBytes(UTF_8)));
    }
  }

  private static Map<String, Object> thisRun() {
    Map<String, Object> machine = new LinkedHashMap<>();
    machine.put("os", System.getProperty("os.name"));
    machine.put("architecture", System.getProperty("os.arch"));
    machine.put("cores", Runtime.getRuntime().availableProcessors());
    machine.put("heap_megabytes", (int) (Runtime.getRuntime().maxMemory() / 1_000_000));
    machine.put("backend", Kernels.BACKEND.name());
    machine.put("java", Runtime.version().toString());
    Map<String, Object> run = new LinkedHashMap<>();
    run.put("version", Version.NUMBER);
    run.put("machine", machine);
    return run;
  }
}
