package percap.io.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import percap.ensemble.Arguments;
import percap.ensemble.BadParameter;
import percap.internal.kernel.Kernels;
import percap.internal.study.Study;
import percap.io.AtomicFile;
import percap.io.BadFile;
import percap.io.Version;
import percap.study.Sampling;
import tools.jackson.core.JacksonException;
import tools.jackson.jr.ob.JSON;

/**
 * A run folder's {@code run.json}.
 *
 * @param points the experiments in the order of the sweep, by the numbers that records call them
 * @param facts what each point's study has learned of its data, if it has any
 * @param runs the version and the machine of each kind of run that has written to the folder
 */
public record RunDescription(
    String command,
    SequencedMap<Integer, Point> points,
    Map<Integer, Map<String, String>> facts,
    List<Object> runs) {
  public static final String FILE = "run.json";

  private static final int FORMAT = 1;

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
    if (format != FORMAT) {
      throw new BadFile(
          file,
          "has format %d, and this percap reads format %d; use a newer one"
              .formatted(format, FORMAT));
    }
    if (!(stored.get("command") instanceof String command)) {
      throw new BadFile(file, "is damaged: it names no command");
    }
    if (!(stored.get("points") instanceof List<?> listed && !listed.isEmpty())) {
      throw new BadFile(file, "is damaged: it lists no points");
    }
    SequencedMap<Integer, Point> points = new LinkedHashMap<>();
    for (Object point : listed) {
      readPoint(file, point, points);
    }
    return new RunDescription(
        command,
        points,
        readFacts(stored.get("facts"), points.keySet()),
        stored.get("runs") instanceof List<?> runs ? List.copyOf(runs) : List.of());
  }

  private static Map<Integer, Map<String, String>> readFacts(
      @Nullable Object stored, Set<Integer> numbers) {
    Map<Integer, Map<String, String>> facts = new TreeMap<>();
    for (int number : numbers) {
      if (stored instanceof Map<?, ?> all
          && all.get(Integer.toString(number)) instanceof Map<?, ?> own) {
        Map<String, String> texts = new TreeMap<>();
        own.forEach((name, text) -> texts.put(name.toString(), String.valueOf(text)));
        facts.put(number, texts);
      }
    }
    return facts;
  }

  /** Gives a study the facts of one of the points. */
  void recall(int number, Study<?> study) {
    facts.getOrDefault(number, Map.of()).forEach(study.facts()::add);
  }

  private static void readPoint(Path file, Object entry, Map<Integer, Point> points) {
    SequencedMap<String, Object> options = new LinkedHashMap<>();
    if (entry instanceof Map<?, ?> values) {
      values.forEach((key, value) ->
          options.put(key.toString().replace('_', '-'), value == null ? "" : value));
    }
    try {
      Arguments given = Arguments.of(options);
      int number = given.whole("point", 0, Integer.MAX_VALUE);
      given.either("instances", "precision");
      Sampling.read(given);
      options.remove("point");
      if (points.put(number, new Point(options)) != null) {
        throw new BadParameter("point", number + " is there twice");
      }
    } catch (BadParameter e) {
      throw new BadFile(
          file, "is damaged: in entry " + (points.size() + 1) + " of points, " + e.getMessage());
    }
  }

  /** Writes the file, with these other runs and this one added. */
  void write(Path file, List<Object> others) throws IOException {
    List<Object> listed = new ArrayList<>();
    points.forEach((number, experiment) -> {
      Map<String, Object> point = new LinkedHashMap<>(Map.of("point", number));
      experiment.options().forEach((option, value) -> point.put(option.replace('-', '_'), value));
      listed.add(point);
    });
    Map<String, Object> content = new LinkedHashMap<>();
    content.put("format", FORMAT);
    content.put("command", command);
    content.put("points", listed);
    if (!facts.isEmpty()) {
      content.put("facts", facts);
    }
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
