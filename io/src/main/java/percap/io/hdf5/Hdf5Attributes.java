package percap.io.hdf5;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.jhdf.object.message.DataSpace;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongToDoubleFunction;
import java.util.stream.LongStream;
import percap.io.array.Bytes;

/** The attributes of an HDF5 object. Only the values that are asked for get parsed. */
final class Hdf5Attributes {
  private record Parts(int flags, ByteBuffer type, ByteBuffer space, ByteBuffer data) {}

  private record Value(Hdf5Type type, long count, MemorySegment data) {}

  private final Hdf5Object owner;
  private final Map<String, Parts> byName = new HashMap<>();

  Hdf5Attributes(Hdf5Object owner, List<ByteBuffer> messages) {
    this.owner = owner;
    for (ByteBuffer in : messages) {
      int version = in.get();
      int flags = in.get();
      int[] sizes = {Bytes.u16(in), Bytes.u16(in), Bytes.u16(in)};
      Bytes.skip(in, version == 3 ? 1 : 0);
      ByteBuffer[] parts = new ByteBuffer[sizes.length];
      for (int i = 0; i < sizes.length; i++) {
        parts[i] = Bytes.take(in, version == 1 ? Bytes.padded(sizes[i]) : sizes[i]);
      }
      byName.put(Bytes.name(parts[0]), new Parts(flags, parts[1], parts[2], in));
    }
  }

  boolean has(String name) {
    return byName.containsKey(name);
  }

  boolean isReal(String name) {
    return value(name).filter(value -> value.type.dtype().kind() == 'f').isPresent();
  }

  /** Empty if there is no such attribute, or if it is no text. Only ASCII is read right. */
  String text(String name) {
    return value(name)
        .filter(value -> value.count == 1 && value.type.isText())
        .map(value -> value.type.texts(owner.file, value.data, 1, ISO_8859_1).apply(0))
        .orElse("");
  }

  /** Empty if there is no such attribute, or if it holds no numbers. */
  double[] numbers(String name) {
    return value(name).stream()
        .filter(value -> value.type.dtype().isNumber())
        .flatMapToDouble(value -> {
          LongToDoubleFunction numbers = value.type.dtype().numbers(value.data);
          return LongStream.range(0, value.count).mapToDouble(numbers);
        })
        .toArray();
  }

  /** The same as bits, which also hold integers beyond 2^53. */
  long[] bits(String name) {
    return value(name).stream()
        .filter(value -> value.type.dtype().isNumber())
        .flatMapToLong(value ->
            LongStream.range(0, value.count).map(i -> value.type.dtype().bits(value.data, i)))
        .toArray();
  }

  /** The object that an attribute refers to. */
  Optional<Hdf5Object> reference(String name) {
    return value(name)
        .filter(value -> value.count == 1 && value.type.kind() == Hdf5Type.Kind.REFERENCE)
        .map(value -> new Hdf5Object(owner.file, value.type.dtype().bits(value.data, 0)));
  }

  private Optional<Value> value(String name) {
    return Optional.ofNullable(byName.get(name))
        .map(parts -> {
          Hdf5Type type = Hdf5Type.of(part(parts.type, parts.flags & 1, Hdf5Object.DATATYPE));
          ByteBuffer space = part(parts.space, parts.flags & 2, Hdf5Object.DATASPACE);
          long count = DataSpace.readDataSpace(space, owner.file.getSuperblock()).getTotalLength();
          MemorySegment data = MemorySegment.ofBuffer(parts.data);
          return new Value(
              type, count, data.asSlice(0, Math.multiplyExact(count, type.dtype().width())));
        });
  }

  private ByteBuffer part(ByteBuffer part, int shared, int type) {
    return shared != 0 ? owner.shared(part.rewind(), type) : part.rewind();
  }
}
