package percap.io.run;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import percap.io.BadFile;

/**
 * The right to write to a folder, on file systems whose locks are missing or hold on one machine
 * only. It needs no common clock.
 *
 * <p>A writer creates a file of its own, and holds the lease if it then sees no other writer's. It
 * keeps changing that file as a heartbeat. A file that stays the same for a while has expired, and
 * the next holder deletes it. Its writer is dead, or learns of the loss from {@link #isHeld}.
 */
final class Lease implements AutoCloseable {
  /** How long a writer may be silent before its lease expires. */
  static final Duration TERM = Duration.ofSeconds(10);

  private static final int BEATS_PER_TERM = 40;
  private static final String NAME = ".percap-%s-%s.lease";
  private static final String NO_LOCK = "unlocked";

  /** Stands for the heartbeat of a file that is not there. */
  private static final String GONE = "gone";

  /** Linux names each boot of each machine here, and containers share the name. */
  private static final Path BOOT_ID = Path.of("/proc/sys/kernel/random/boot_id");

  private final Path folder;
  private final Path file;
  private final String lockScope;
  private final Duration term;
  private final Set<Path> expired = new HashSet<>();
  private final ScheduledExecutorService heart =
      Executors.newSingleThreadScheduledExecutor(Thread.ofPlatform().daemon().factory());
  private long beats;

  private Lease(Path folder, String lockScope, Duration term) {
    this.folder = folder;
    this.lockScope = lockScope;
    this.term = term;
    file = folder.resolve(NAME.formatted(lockScope, UUID.randomUUID()));
  }

  /**
   * Takes the lease, after waiting for that of a killed writer to expire.
   *
   * @param locked whether the caller holds the operating system's lock. Any earlier writer that
   *     held it on this machine has then ended, and there is no need to wait
   * @throws BadFile if another writer is alive
   */
  static Lease take(Path folder, boolean locked, Duration term) throws IOException {
    Lease lease = new Lease(folder, locked ? machine() : NO_LOCK, term);
    try {
      lease.acquire();
      return lease;
    } catch (IOException | RuntimeException e) {
      lease.close();
      throw e;
    }
  }

  static BadFile inUse(Path folder) {
    return new BadFile(
        folder, "is in use by another percap; let that end, or give each process its own `out`");
  }

  /** Whether it was taken from a writer that never gave it up, and so may yet wake up. */
  boolean wasTakenOver() {
    return !expired.isEmpty();
  }

  /** Opening the file, unlike looking it up, makes a network file system ask its server. */
  boolean isHeld() throws IOException {
    return !heartbeat(file).equals(GONE);
  }

  @Override
  public void close() throws IOException {
    heart.shutdown();
    Files.deleteIfExists(file);
  }

  private void acquire() throws IOException {
    file.toFile().deleteOnExit();
    while (true) {
      awaitExpiry();
      Files.createFile(file);
      if (rivals().isEmpty()) {
        break;
      }
      // Two writers came at the same moment. Both step back, and the first to return wins.
      Files.delete(file);
      pause(ThreadLocalRandom.current().nextLong(1, 2 * beatMillis()));
    }
    var _ = heart.scheduleWithFixedDelay(this::beat, 0, beatMillis(), TimeUnit.MILLISECONDS);
    for (Path other : expired) {
      Files.deleteIfExists(other);
    }
  }

  /** Watches the other writers' files until each has gone or expired. */
  private void awaitExpiry() throws IOException {
    Map<Path, String> first = new HashMap<>();
    for (Path other : rivals()) {
      if (!lockScope.equals(NO_LOCK)
          && String.valueOf(other.getFileName()).contains("-" + lockScope + "-")) {
        expired.add(other);
      } else {
        first.put(other, heartbeat(other));
      }
    }
    for (int beat = 0; beat < BEATS_PER_TERM && !first.isEmpty(); beat++) {
      pause(beatMillis());
      for (Path other : Set.copyOf(first.keySet())) {
        String now = heartbeat(other);
        if (now.equals(GONE)) {
          first.remove(other);
        } else if (!now.equals(first.get(other))) {
          throw inUse(folder);
        }
      }
    }
    expired.addAll(first.keySet());
  }

  /** The other writers' files that are not known to have expired. */
  private Set<Path> rivals() throws IOException {
    Set<Path> rivals = new HashSet<>();
    try (DirectoryStream<Path> all = Files.newDirectoryStream(folder, NAME.formatted("*", "*"))) {
      all.forEach(rivals::add);
    }
    rivals.remove(file);
    rivals.removeAll(expired);
    return rivals;
  }

  private void beat() {
    try {
      Files.writeString(file, Long.toString(++beats), ISO_8859_1, WRITE);
    } catch (IOException _) {
      // If the lease is lost through this, the next record to be written finds that out.
    }
  }

  private static String heartbeat(Path file) throws IOException {
    try {
      return Files.readString(file, ISO_8859_1);
    } catch (NoSuchFileException _) {
      return GONE;
    }
  }

  private long beatMillis() {
    return term.toMillis() / BEATS_PER_TERM;
  }

  private static void pause(long millis) throws InterruptedIOException {
    try {
      Thread.sleep(millis);
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("interrupted while waiting for a run folder");
    }
  }

  /** Systems other than Linux are taken to have locks that hold for all who share the folder. */
  private static String machine() throws IOException {
    return Files.isReadable(BOOT_ID) ? Files.readString(BOOT_ID).strip() : "locked";
  }
}
