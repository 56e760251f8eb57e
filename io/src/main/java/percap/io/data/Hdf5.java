package percap.io.data;

import io.jhdf.HdfFile;
import io.jhdf.api.Attribute;
import io.jhdf.api.Dataset;
import io.jhdf.api.Group;
import io.jhdf.api.Node;
import io.jhdf.object.datatype.EnumDataType;
import java.math.BigInteger;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.function.LongToDoubleFunction;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import percap.io.BadFile;

/** HDF5 files, and MATLAB's of version 7.3, which are HDF5 with the axes reversed. */
final class Hdf5 {
  private static final Pattern DIGITS = Pattern.compile("\\d+");

  private final Path file;
  private final Path path;
  private final List<Array> arrays = new ArrayList<>();
  private final Set<Long> groups = new HashSet<>();
  private boolean matlab;

  private Hdf5(Path file, Path path) {
    this.file = file;
    this.path = path;
  }

  static Container open(Path file, Path path) {
    Hdf5 reader = new Hdf5(file, path);
    return Input.distrusted(
        file,
        () -> {
          try (HdfFile root = new HdfFile(path)) {
            reader.visit(root);
          }
          reader.arrays.sort(Comparator.comparing(array -> padded(array.name())));
          return new Container(file, reader.matlab ? "MAT v7.3" : "HDF5", reader.arrays);
        });
  }

  /** Puts layer2 before layer10. */
  private static String padded(String name) {
    return DIGITS
        .matcher(name)
        .replaceAll(
            digits -> "0".repeat(Math.max(0, 20 - digits.group().length())) + digits.group());
  }

  /** Links are not followed, since they may lead to other files. */
  private void visit(Group group) {
    for (Node node : group.getChildren().values()) {
      if (node.isLink() || node.getName().startsWith("#")) {
        continue;
      }
      String name = node.getPath().replaceAll("^/|/$", "");
      if (node instanceof Dataset dataset) {
        arrays.add(describe(name, dataset));
      } else if (node.getAttribute("MATLAB_sparse") != null) {
        arrays.add(sparse(name, (Group) node));
      } else if (node instanceof Group inner && groups.add(inner.getAddress())) {
        visit(inner);
      }
    }
  }

  private Array describe(String name, Dataset dataset) {
    Attribute attribute = dataset.getAttribute("MATLAB_class");
    String kind = attribute == null ? "" : String.valueOf(attribute.getData());
    matlab |= attribute != null;
    List<Long> stored = Arrays.stream(dataset.getDimensionsAsLong()).boxed().toList();
    List<Long> shape = attribute == null ? stored : stored.reversed();
    int width = Math.min(Double.BYTES, dataset.getDataType().getSize());
    Array.Content content;
    if (dataset.getAttribute("MATLAB_empty") != null || dataset.isEmpty()) {
      content = new Array.Unusable("is empty");
    } else if (dataset.isCompound() || dataset.getAttribute("MATLAB_object_decode") != null) {
      content =
          new Array.Unusable("is complex, compound or an object; save it as plain numbers or text");
    } else if (kind.equals("char")) {
      shape = shape.subList(0, 1);
      int rows = shape.getFirst().intValue();
      content = new Array.Texts(load(name, (_, data) -> row -> letters(data, (int) row, rows)));
    } else if (kind.equals("cell")) {
      content = new Array.Texts(load(name, this::cells));
    } else if (dataset.getJavaType() == String.class && !isBoolean(dataset)) {
      content = new Array.Texts(load(name, (_, data) -> i -> ((String[]) data)[(int) i]));
    } else {
      content = new Array.Numbers(width, load(name, (_, data) -> numbers(name, data)));
    }
    return new Array(name, shape, attribute != null, content);
  }

  /** MATLAB's is a group of compressed columns, which has only their starts if all are zero. */
  private Array sparse(String name, Group group) {
    matlab = true;
    Function<String, LongToDoubleFunction> part =
        key -> load(name + "/" + key, (_, data) -> numbers(name, data)).get();
    boolean filled = group.getChildren().containsKey("data");
    if (filled && group.getDatasetByPath("data").isCompound()) {
      return new Array(name, List.of(), true, Array.COMPLEX);
    }
    return SparseMatrix.array(
        file,
        name,
        ((Number) group.getAttribute("MATLAB_sparse").getData()).longValue(),
        group.getDatasetByPath("jc").getSize() - 1,
        matrix -> {
          if (filled) {
            matrix.addCompressed(false, part.apply("jc"), part.apply("ir"), part.apply("data"));
          }
        });
  }

  /** As h5py writes them. */
  private static boolean isBoolean(Dataset dataset) {
    return dataset.getDataType() instanceof EnumDataType type
        && Set.copyOf(type.getEnumMapping().values()).equals(Set.of("FALSE", "TRUE"));
  }

  private <R> Supplier<R> load(String name, BiFunction<HdfFile, Object, R> convert) {
    return () ->
        Input.distrusted(
            file,
            () -> {
              try (HdfFile root = new HdfFile(path)) {
                return convert.apply(root, data(root.getDatasetByPath(name)));
              }
            });
  }

  private Object data(Dataset dataset) {
    String title = "array " + BadFile.quote(dataset.getName());
    // The library holds the bytes, and then the numbers, which are wider if they are unsigned.
    Limits.reserve(
        file, title, (double) dataset.getSize() * (2.0 * dataset.getDataType().getSize() + 4));
    if (dataset.getSizeInBytes() > Integer.MAX_VALUE) {
      throw new BadFile(file, title + " has more than 2 GiB, the limit for HDF5; save it as .npy");
    }
    Object data = dataset.getDataFlat();
    if (java.lang.reflect.Array.getLength(data) != dataset.getSize()) {
      throw new BadFile(file, title + " is damaged: it has not as many entries as it claims");
    }
    return data;
  }

  private LongToDoubleFunction numbers(String name, Object data) {
    return switch (data) {
      case double[] values -> i -> values[(int) i];
      case float[] values -> i -> values[(int) i];
      case long[] values -> i -> Array.exact(values[(int) i]);
      case int[] values -> i -> values[(int) i];
      case short[] values -> i -> values[(int) i];
      case byte[] values -> i -> values[(int) i];
      case boolean[] values -> i -> values[(int) i] ? 1 : 0;
      case String[] values -> i -> values[(int) i].equals("TRUE") ? 1 : 0;
      case BigInteger[] values -> i -> Array.exactUnsigned(values[(int) i].longValue());
      default ->
          throw new BadFile(file, "array " + BadFile.quote(name) + " does not hold plain numbers");
    };
  }

  /** A row of a MATLAB matrix of characters. */
  private static String letters(Object data, int row, int rows) {
    StringBuilder text = new StringBuilder();
    if (data instanceof int[] units) {
      for (int i = row; i < units.length; i += rows) {
        text.append((char) units[i]);
      }
    }
    return text.toString();
  }

  private LongFunction<String> cells(HdfFile root, Object addresses) {
    List<String> texts = new ArrayList<>();
    for (long address : (long[]) addresses) {
      if (!(root.getNodeByAddress(address) instanceof Dataset cell)
          || !"char".equals(cell.getAttribute("MATLAB_class").getData())) {
        throw new BadFile(file, "cell " + (texts.size() + 1) + " of the labels is not text");
      }
      texts.add(letters(data(cell), 0, 1));
    }
    return i -> texts.get((int) i);
  }
}
