package percap.io.data;

import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.zip.InflaterInputStream;
import us.hebi.matlab.mat.types.Source;

/** Feeds the MAT library from a stream. Its own sources use Unsafe, which makes the JVM warn. */
final class MatSource implements Source {
  private static final int CHUNK = 1 << 16;
  private static final int MATRIX_TAG = 14;

  private final InputStream in;
  private ByteOrder order = ByteOrder.nativeOrder();
  private long position;
  private long afterMatrixTag = -1;

  MatSource(InputStream in) {
    this.in = in;
  }

  @Override
  public Source order(ByteOrder order) {
    this.order = order;
    return this;
  }

  @Override
  public ByteOrder order() {
    return order;
  }

  @Override
  public long getPosition() {
    return position;
  }

  @Override
  public byte readByte() throws IOException {
    return take(1).get();
  }

  @Override
  public void readBytes(byte[] out, int offset, int count) throws IOException {
    take(count).get(out, offset, count);
  }

  @Override
  public short readShort() throws IOException {
    return take(Short.BYTES).getShort();
  }

  @Override
  public void readShorts(short[] out, int offset, int count) throws IOException {
    take(count, Short.BYTES).asShortBuffer().get(out, offset, count);
  }

  @Override
  public int readInt() throws IOException {
    boolean sizesMatrix = position == afterMatrixTag;
    int value = take(Integer.BYTES).getInt();
    // The library would print a warning, and read on. A short tag has its size in its upper half.
    if (value < 0 && (sizesMatrix || (short) value == MATRIX_TAG)) {
      throw new IOException("a variable claims more than 2 GiB, the limit for MAT v5");
    }
    afterMatrixTag = value == MATRIX_TAG ? position : -1;
    return value;
  }

  @Override
  public void readInts(int[] out, int offset, int count) throws IOException {
    take(count, Integer.BYTES).asIntBuffer().get(out, offset, count);
  }

  @Override
  public long readLong() throws IOException {
    return take(Long.BYTES).getLong();
  }

  @Override
  public void readLongs(long[] out, int offset, int count) throws IOException {
    take(count, Long.BYTES).asLongBuffer().get(out, offset, count);
  }

  @Override
  public float readFloat() throws IOException {
    return take(Float.BYTES).getFloat();
  }

  @Override
  public void readFloats(float[] out, int offset, int count) throws IOException {
    take(count, Float.BYTES).asFloatBuffer().get(out, offset, count);
  }

  @Override
  public double readDouble() throws IOException {
    return take(Double.BYTES).getDouble();
  }

  @Override
  public void readDoubles(double[] out, int offset, int count) throws IOException {
    take(count, Double.BYTES).asDoubleBuffer().get(out, offset, count);
  }

  @Override
  public void readByteBuffer(ByteBuffer out) throws IOException {
    while (out.hasRemaining()) {
      out.put(take(Math.min(CHUNK, out.remaining())));
    }
  }

  @Override
  public Source readInflated(int count, int bufferSize) throws IOException {
    return new MatSource(new InflaterInputStream(new ByteArrayInputStream(take(count).array())))
        .order(order);
  }

  @Override
  public boolean isMutatedByChildren() {
    return false;
  }

  @Override
  public void skip(long count) throws IOException {
    in.skipNBytes(count);
    position += count;
  }

  @Override
  public void close() throws IOException {
    in.close();
  }

  private ByteBuffer take(int count, int width) throws IOException {
    return take(Math.multiplyExact(count, width));
  }

  /** Memory grows only with the bytes that are really there. */
  private ByteBuffer take(int count) throws IOException {
    byte[] bytes = in.readNBytes(count);
    if (bytes.length < count) {
      throw new EOFException();
    }
    position += count;
    return ByteBuffer.wrap(bytes).order(order);
  }
}
