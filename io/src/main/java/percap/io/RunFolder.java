package percap.io;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.function.Consumer;
import percap.capacity.Outcome;
import percap.capacity.Sampling;

/**
 * A run folder that is open for writing. Records are only ever appended, and the description is
 * replaced in one step, so the folder is whole whenever the process dies.
 *
 * <p>The lock is the operating system's, on the file of records, and ends with the process. Closing
 * any other handle of that file would end it too, so all access goes through one channel.
 */
public final class RunFolder implements AutoCloseable {
  private final Path folder;
  private final Path file;
  private final FileChannel channel;

  /** For each of the caller's experiments, its number in the folder. */
  private final List<Integer> numbers = new ArrayList<>();

  /** The instances that have a record, by the point's number and the count. */
  private final Map<List<Integer>, BitSet> recorded = new HashMap<>();

  private RunFolder(Path folder) throws IOException {
    this.folder = folder;
    file = folder.resolve(Records.FILE);
    channel = FileChannel.open(file, CREATE, READ, WRITE);
  }

  /**
   * Opens a folder, new or used, for a command's experiments, as their studies describe them.
   *
   * @param stored gets each outcome that is there, with its experiment's place in the list
   * @throws BadFile if the folder is in use or damaged, or holds any other experiment
   */
  public static RunFolder open(
      Path folder,
      String command,
      List<SequencedMap<String, Object>> experiments,
      Consumer<Outcome> stored)
      throws IOException {
    List<Point> points = experiments.stream().map(Point::new).toList();
    return open(folder, command, points, List.of(), stored);
  }

  /** As above, for records that these other runs have solved. */
  static RunFolder open(
      Path folder,
      String command,
      List<Point> experiments,
      List<Object> runs,
      Consumer<Outcome> stored)
      throws IOException {
    RunFolder opened = new RunFolder(folder);
    try {
      opened.lock();
      opened.load(command, experiments, runs, stored);
      return opened;
    } catch (IOException | RuntimeException e) {
      opened.close();
      throw e;
    }
  }

  /** Adds those outcomes that are not there yet, and waits for the disk to have them. */
  public void append(List<Outcome> outcomes) {
    StringBuilder lines = new StringBuilder();
    for (Outcome outcome : outcomes) {
      int number = numbers.get(outcome.task().point());
      if (isNew(number, outcome)) {
        Records.append(outcome, number, lines);
      }
    }
    try {
      write(lines);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void close() throws IOException {
    channel.close();
  }

  private void lock() throws IOException {
    try {
      if (channel.tryLock() != null) {
        return;
      }
    } catch (OverlappingFileLockException _) {
      // It is in use by this very process.
    } catch (IOException e) {
      throw new IOException(
          file + " cannot be locked (" + e.getMessage() + "); use a file system with locks", e);
    }
    throw new BadFile(
        folder, "is in use by another percap; let that end, or give each process its own --out");
  }

  private void load(
      String command, List<Point> experiments, List<Object> runs, Consumer<Outcome> stored)
      throws IOException {
    Path described = folder.resolve(RunDescription.FILE);
    if (!Files.exists(described) && channel.size() > 0) {
      throw new BadFile(file, "has no " + RunDescription.FILE + " beside it; use another --out");
    }
    RunDescription before =
        Files.exists(described)
            ? RunDescription.read(described, command)
            : new RunDescription(command, new LinkedHashMap<>(), List.of());
    RunDescription after = extend(before, experiments);
    Map<Integer, List<Integer>> places = new HashMap<>();
    for (int place = 0; place < numbers.size(); place++) {
      places.computeIfAbsent(numbers.get(place), _ -> new ArrayList<>()).add(place);
    }
    Records.Tail tail =
        StoredRun.read(
            file,
            Channels.newInputStream(channel),
            before,
            outcome -> {
              int number = outcome.task().point();
              isNew(number, outcome);
              places.getOrDefault(number, List.of()).forEach(at -> stored.accept(outcome.at(at)));
            });
    try {
      AtomicFile.removeLeftovers(folder);
      after.write(described, runs);
    } catch (IOException e) {
      throw unwritable(described, e);
    }
    mend(tail, Records.of(command, experiments.getFirst()));
  }

  /**
   * Numbers the experiments. Those in the folder keep their numbers, and must all be among them.
   */
  private RunDescription extend(RunDescription before, List<Point> experiments) {
    Map<Map<String, String>, Integer> known = new HashMap<>();
    before.points().forEach((number, experiment) -> known.put(experiment.identity(), number));
    int next = before.points().keySet().stream().mapToInt(number -> number + 1).max().orElse(0);
    SequencedMap<Integer, Point> points = new LinkedHashMap<>();
    for (Point experiment : experiments) {
      Integer number = known.get(experiment.identity());
      if (number == null) {
        number = next++;
        known.put(experiment.identity(), number);
      }
      numbers.add(number);
      points.put(number, experiment);
    }
    before
        .points()
        .forEach((number, earlier) -> {
          Point later = points.get(number);
          if (later == null) {
            throw new BadFile(
                folder,
                "holds another experiment, with %s; repeat its options, or use another --out"
                    .formatted(earlier.difference(experiments)));
          }
          requireSameShard(earlier.sampling(), later.sampling());
          points.put(number, later.after(earlier));
        });
    return new RunDescription(before.command(), points, before.runs());
  }

  private void requireSameShard(Sampling earlier, Sampling later) {
    if (!part(earlier).equals(part(later))) {
      throw new BadFile(
          folder,
          "holds %s, not %s; give each its own --out".formatted(part(earlier), part(later)));
    }
  }

  private static String part(Sampling sampling) {
    return sampling instanceof Sampling.Shard ? "shard " + sampling : "a whole run";
  }

  private boolean isNew(int number, Outcome outcome) {
    BitSet instances =
        recorded.computeIfAbsent(List.of(number, outcome.task().count()), _ -> new BitSet());
    boolean isNew = !instances.get(outcome.task().instance());
    instances.set(outcome.task().instance());
    return isNew;
  }

  /** Cuts off a torn line, and leaves the file with a header and ready for the next line. */
  private void mend(Records.Tail tail, Records records) throws IOException {
    long end = channel.size();
    if (tail.torn()) {
      while (end > 0 && Character.isWhitespace(byteAt(end - 1))) {
        end--;
      }
      while (end > 0 && byteAt(end - 1) != '\n' && byteAt(end - 1) != '\r') {
        end--;
      }
      channel.truncate(end);
    }
    write(
        (end > 0 && byteAt(end - 1) != '\n' ? "\n" : "")
            + (tail.headless() ? records.header + "\n" : ""));
  }

  private byte byteAt(long position) throws IOException {
    ByteBuffer one = ByteBuffer.allocate(1);
    channel.read(one, position);
    return one.get(0);
  }

  private void write(CharSequence lines) throws IOException {
    if (lines.isEmpty()) {
      return;
    }
    long end = channel.size();
    ByteBuffer bytes = ByteBuffer.wrap(lines.toString().getBytes(UTF_8));
    try {
      while (bytes.hasRemaining()) {
        channel.write(bytes, end + bytes.position());
      }
      channel.force(false);
    } catch (IOException e) {
      channel.truncate(end);
      throw unwritable(file, e);
    }
  }

  private static IOException unwritable(Path file, IOException cause) {
    String reason = cause instanceof FileSystemException e ? e.getReason() : cause.getMessage();
    return new IOException(
        "%s cannot be written (%s); what was stored is unharmed, and the same command resumes"
            .formatted(file, reason),
        cause);
  }
}
