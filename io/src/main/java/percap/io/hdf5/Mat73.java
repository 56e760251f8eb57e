package percap.io.hdf5;

import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongToDoubleFunction;
import percap.io.array.Array;
import percap.io.array.ArrayNames;
import percap.io.array.Dtype;
import percap.io.array.SparseMatrix;
import percap.io.input.Input;
import percap.io.mat.Matlab;

/** MATLAB's variables of version 7.3, which are HDF5 objects with the axes reversed. */
final class Mat73 {
  private static final String CLASS = "MATLAB_class";
  private static final String SPARSE = "MATLAB_sparse";
  private static final String OBJECT = "MATLAB_object_decode";

  private Mat73() {}

  static boolean marks(Hdf5Attributes attributes) {
    return attributes.has(CLASS) || attributes.has(SPARSE);
  }

  /** Empty for a struct, whose fields are arrays of their own. */
  static Optional<Array> ofGroup(String name, Hdf5Object group, Hdf5Attributes attributes) {
    if (attributes.has(OBJECT)) {
      return Optional.of(Matlab.object(name, attributes.text(CLASS)));
    }
    if (!attributes.has(SPARSE)) {
      return Optional.empty();
    }
    // The columns are compressed, and only their starts are stored if all entries are zero.
    Array starts = Hdf5Arrays.member(name, group, "jc");
    SparseMatrix matrix =
        new SparseMatrix(group.file.name, name, attributes.bits(SPARSE)[0], starts.size() - 1);
    if (Hdf5Arrays.child(group, "data").or(() -> Hdf5Arrays.child(group, "ir")).isEmpty()) {
      return Optional.of(matrix.ofZeros());
    }
    return Optional.of(
        matrix.ofLines(
            false,
            starts,
            Hdf5Arrays.member(name, group, "ir"),
            Hdf5Arrays.member(name, group, "data")));
  }

  static Array ofDataset(String name, Hdf5Object object, Hdf5Attributes attributes) {
    return describe(name, object, attributes, false);
  }

  /** A cell is read at once, while its file is open, since there may be very many. */
  private static Array describe(
      String name, Hdf5Object object, Hdf5Attributes attributes, boolean cell) {
    String kind = attributes.text(CLASS);
    if (attributes.has(OBJECT)) {
      return Matlab.object(name, kind);
    }
    if (attributes.has("MATLAB_empty")) {
      return new Array(name, List.of(0L), true, Dtype.DOUBLE.content(() -> MemorySegment.NULL));
    }
    Path file = object.file.name;
    Array stored = Hdf5Arrays.of(name, object);
    Hdf5Dataset dataset = new Hdf5Dataset(object, stored.title());
    List<Long> shape = stored.shape().reversed();
    if (kind.equals("cell") && dataset.type.kind() == Hdf5Type.Kind.REFERENCE) {
      return cell
          ? stored
          : Matlab.cells(name, shape, () -> dataset.reopened(open -> labels(name, open)));
    }
    if (!(stored.content() instanceof Array.Numbers later)) {
      return new Array(name, shape, true, stored.content());
    }
    Input.Step<LongToDoubleFunction> now = () -> later.type().numbers(dataset.read());
    Array.Numbers numbers =
        cell ? new Array.Numbers(later.type(), () -> Input.guarded(file, now)) : later;
    return kind.equals("char")
        ? Matlab.words(file, name, shape, numbers.load())
        : new Array(name, shape, true, numbers);
  }

  /** Each cell is the address of a dataset. */
  private static List<String> labels(String name, Hdf5Dataset cells) throws IOException {
    Hdf5File file = cells.header.file;
    MemorySegment addresses = cells.read();
    // Empty cells share one dataset, which is read only once.
    Map<Long, String> known = new HashMap<>();
    List<String> labels = new ArrayList<>();
    for (long i = 0; i < cells.size(); i++) {
      labels.add(
          known.computeIfAbsent(
              cells.type.dtype().bits(addresses, i),
              address ->
                  Matlab.label(
                      file.name, name, labels.size(), cell(name, new Hdf5Object(file, address)))));
    }
    return labels;
  }

  private static Array cell(String name, Hdf5Object cell) {
    return cell.isGroup() ? ArrayNames.group(name) : describe(name, cell, cell.attributes(), true);
  }
}
