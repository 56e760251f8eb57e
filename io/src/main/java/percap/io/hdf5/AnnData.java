package percap.io.hdf5;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.LongFunction;
import java.util.function.LongToDoubleFunction;
import percap.io.BadFile;
import percap.io.array.Array;
import percap.io.array.SparseMatrix;

/** The arrays that an h5ad file stores in parts: sparse, categorical and nullable ones. */
final class AnnData {
  private static final String ENCODING = "encoding-type";

  private AnnData() {}

  static Optional<Array> ofGroup(String name, Hdf5Object group, Hdf5Attributes attributes) {
    Path file = group.file.name;
    // Versions before 0.7 had other attributes for sparse matrices.
    boolean old = !attributes.has(ENCODING);
    String encoding = attributes.text(old ? "h5sparse_format" : ENCODING);
    return switch (encoding) {
      case "csr_matrix", "csc_matrix", "csr", "csc" -> {
        long[] shape = attributes.bits(old ? "h5sparse_shape" : "shape");
        yield Optional.of(
            new SparseMatrix(file, name, shape[0], shape[1])
                .ofLines(
                    encoding.startsWith("csr"),
                    Hdf5Arrays.member(name, group, "indptr"),
                    Hdf5Arrays.member(name, group, "indices"),
                    Hdf5Arrays.member(name, group, "data")));
      }
      case "categorical" ->
          Optional.of(
              categorical(
                  file, name, Hdf5Arrays.member(name, group, "codes"), categories(name, group)));
      case "nullable-integer", "nullable-boolean", "nullable-string-array" ->
          Optional.of(
              nullable(
                  file,
                  name,
                  Hdf5Arrays.member(name, group, "values"),
                  Hdf5Arrays.member(name, group, "mask")));
      default -> Optional.empty();
    };
  }

  /** Version 0.7 stored a categorical as its codes, with a reference to the categories. */
  static Optional<Array> ofDataset(String name, Hdf5Object codes, Hdf5Attributes attributes) {
    return attributes
        .reference("categories")
        .map(categories ->
            categorical(
                codes.file.name,
                name,
                Hdf5Arrays.of(name, codes),
                Hdf5Arrays.of(name, categories)));
  }

  /** The parts of a categorical, for those who name them. The code -1 is missing there too. */
  static Optional<List<Array>> codes(String name, Hdf5Object group, Hdf5Attributes attributes) {
    if (!attributes.text(ENCODING).equals("categorical")) {
      return Optional.empty();
    }
    Array codes = Hdf5Arrays.member(name, group, "codes");
    Array.Numbers stored = codes.numbers(group.file.name);
    Array.Numbers marked =
        new Array.Numbers(
            stored.type(),
            () -> {
              LongToDoubleFunction code = stored.load().get();
              return i -> code.applyAsDouble(i) < 0 ? Array.FILL : code.applyAsDouble(i);
            });
    return Optional.of(
        List.of(new Array(codes.name(), codes.shape(), false, marked), categories(name, group)));
  }

  private static Array categories(String name, Hdf5Object group) {
    return Hdf5Arrays.child(group, "categories")
        .filter(Hdf5Object::isGroup)
        .flatMap(inner -> ofGroup(name + "/categories", inner, inner.attributes()))
        .orElseGet(() -> Hdf5Arrays.member(name, group, "categories"));
  }

  private static Array categorical(Path file, String name, Array codes, Array categories) {
    Array.Texts content =
        new Array.Texts(
            "is categorical",
            charset -> {
              LongToDoubleFunction code = codes.numbers(file).load().get();
              LongFunction<String> category = categories.texts(file, charset);
              long count = categories.size();
              return i -> {
                long index = (long) code.applyAsDouble(i);
                if (index >= count) {
                  throw new BadFile(
                      file, Array.title(name) + " is damaged: a code has no category");
                }
                return index < 0 ? "" : category.apply(index);
              };
            });
    return new Array(name, codes.shape(), false, content);
  }

  private static Array nullable(Path file, String name, Array values, Array mask) {
    if (!mask.shape().equals(values.shape())) {
      throw new IllegalStateException("a mask does not fit its values");
    }
    Array.Numbers masked = mask.numbers(file);
    Array.Content content =
        switch (values.content()) {
          case Array.Numbers numbers ->
              new Array.Numbers(
                  numbers.type(),
                  () -> {
                    LongToDoubleFunction value = numbers.load().get();
                    LongToDoubleFunction missing = masked.load().get();
                    return i -> missing.applyAsDouble(i) != 0 ? Array.FILL : value.applyAsDouble(i);
                  });
          case Array.Texts texts ->
              new Array.Texts(charset -> {
                LongFunction<String> text = texts.load().apply(charset);
                LongToDoubleFunction missing = masked.load().get();
                return i -> missing.applyAsDouble(i) != 0 ? "" : text.apply(i);
              });
          case Array.Unusable unusable -> unusable;
        };
    return new Array(name, values.shape(), false, content);
  }
}
