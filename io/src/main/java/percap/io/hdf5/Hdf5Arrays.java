package percap.io.hdf5;

import java.lang.foreign.MemorySegment;
import java.util.Optional;
import java.util.function.LongFunction;
import java.util.function.LongPredicate;
import java.util.function.LongToDoubleFunction;
import percap.io.BadFile;
import percap.io.array.Array;
import percap.io.array.Dtype;
import percap.io.input.Limits;

/** Describes an HDF5 dataset as an array, with the entries that h5py reads from it. */
final class Hdf5Arrays {
  /** What one text takes on the heap beside its bytes. */
  private static final int TEXT_BYTES = 100;

  private Hdf5Arrays() {}

  static Array of(String name, Hdf5Object object) {
    Hdf5Dataset dataset = new Hdf5Dataset(object, Array.title(name));
    return new Array(name, dataset.shape(), false, content(dataset));
  }

  /** The dataset of a group that is one array in several parts. */
  static Array member(String name, Hdf5Object group, String member) {
    return of(
        name + "/" + member,
        child(group, member)
            .orElseThrow(() -> new Array.Unsupported("lacks its part " + BadFile.quote(member))));
  }

  static Optional<Hdf5Object> child(Hdf5Object group, String member) {
    return group.links().get(member) instanceof Hdf5Object.Hard(long address)
        ? Optional.of(new Hdf5Object(group.file, address))
        : Optional.empty();
  }

  private static Array.Content content(Hdf5Dataset dataset) {
    Hdf5Type type = dataset.type;
    Optional<String> obstacle = dataset.obstacle();
    if (obstacle.isPresent()) {
      return new Array.Unusable(obstacle.get());
    }
    if (dataset.size() == 0 && dataset.shape().isEmpty()) {
      return new Array.Unusable("is empty");
    }
    return switch (type.kind()) {
      case NUMBER ->
          new Array.Numbers(
              type.dtype(), () -> dataset.reopened(open -> numbers(open, open.read())));
      case ENUMERATION ->
          new Array.Texts(
              "is an enumeration of names",
              _ -> dataset.reopened(open -> names(open, open.read())));
      case TERMINATED, PADDED, VARIABLE ->
          new Array.Texts(charset ->
              dataset.reopened(open -> {
                Hdf5File file = open.header.file;
                double each = TEXT_BYTES + 2.0 * type.dtype().width();
                Limits.reserve(file.name, open.title, (double) open.size() * each);
                return type.texts(file, open.read(), open.size(), charset);
              }));
      case REFERENCE -> new Array.Unusable("holds references; save it as plain numbers or text");
      case OTHER -> new Array.Unusable(type.dtype().text() + "; save it as plain numbers or text");
    };
  }

  private static LongToDoubleFunction numbers(Hdf5Dataset dataset, MemorySegment data) {
    Dtype type = dataset.type.dtype();
    LongToDoubleFunction values = type.numbers(data);
    boolean fillsWithNaN =
        dataset
            .fillValue()
            .filter(fill -> Double.isNaN(type.numbers(fill).applyAsDouble(0)))
            .isPresent();
    Optional<LongPredicate> marked = NetCdf.marked(dataset, data);
    if (!fillsWithNaN && marked.isEmpty()) {
      return values;
    }
    LongPredicate missing = marked.orElse(_ -> false);
    return i -> {
      double value = values.applyAsDouble(i);
      return Double.isNaN(value) || missing.test(i) ? Array.FILL : value;
    };
  }

  /** A value without a name stands for itself. */
  private static LongFunction<String> names(Hdf5Dataset dataset, MemorySegment data) {
    Hdf5Type type = dataset.type;
    LongToDoubleFunction values = numbers(dataset, data);
    return i -> {
      double value = values.applyAsDouble(i);
      return Double.isNaN(value)
          ? ""
          : type.members().getOrDefault(type.dtype().bits(data, i), Array.label(value));
    };
  }
}
