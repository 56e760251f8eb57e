package percap.cli.output;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.lang.foreign.ValueLayout.JAVA_SHORT;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.nio.ByteBuffer;
import java.nio.channels.Pipe;
import java.util.Objects;
import java.util.Optional;

/** The reader of standard output has left, as {@code head} does. That is no fault to report. */
public final class ClosedPipe extends RuntimeException {
  private static final long serialVersionUID = 1;

  /**
   * Whether a write failed for this reason. Java gives only the system's message, which is in the
   * user's language, so it is compared with that of a pipe that is broken on purpose.
   */
  public static boolean caused(IOException failure) {
    try {
      Pipe pipe = Pipe.open();
      try (Pipe.SinkChannel sink = pipe.sink()) {
        pipe.source().close();
        sink.write(ByteBuffer.allocate(1));
      }
      return false;
    } catch (IOException broken) {
      return Objects.equals(broken.getMessage(), failure.getMessage());
    }
  }

  /** Whether standard output is such a pipe, as far as the system tells without a write. */
  static boolean isStandardOutput() {
    return ClosedPipe.class.getModule().isNativeAccessEnabled()
        && Poll.FUNCTION.map(Poll::findsNoReader).orElse(false);
  }

  /** POSIX's {@code poll}, which is linked on first use. */
  private static final class Poll {
    private static final int STDOUT = 1;
    private static final short POLLOUT = 0x4;
    private static final short POLLERR = 0x8;
    private static final short POLLHUP = 0x10;

    private static final Optional<MethodHandle> FUNCTION = link();

    @SuppressWarnings("restricted")
    private static Optional<MethodHandle> link() {
      Linker linker = Linker.nativeLinker();
      FunctionDescriptor signature = FunctionDescriptor.of(JAVA_INT, ADDRESS, JAVA_LONG, JAVA_INT);
      return linker.defaultLookup().find("poll").map(it -> linker.downcallHandle(it, signature));
    }

    private static boolean findsNoReader(MethodHandle poll) {
      try (Arena arena = Arena.ofConfined()) {
        // A struct pollfd holds an int fd, a short events and a short revents.
        MemorySegment request = arena.allocate(JAVA_INT, 2);
        request.set(JAVA_INT, 0, STDOUT);
        request.set(JAVA_SHORT, 4, POLLOUT);
        int ready = (int) poll.invokeExact(request, 1L, 0);
        return ready > 0 && (request.get(JAVA_SHORT, 6) & (POLLERR | POLLHUP)) != 0;
      } catch (RuntimeException | Error e) {
        throw e;
      } catch (Throwable e) {
        throw new IllegalStateException("a C function throws nothing", e);
      }
    }
  }
}
