package percap.io.hdf5;

import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongPredicate;
import java.util.function.LongToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import percap.io.BadFile;
import percap.io.array.Array;
import percap.io.array.Dtype;

/** netCDF-4's conventions on top of HDF5: dimensions, missing values and packed values. */
final class NetCdf {
  private static final String FILL_VALUE = "_FillValue";
  private static final String MISSING_VALUE = "missing_value";

  /** The bits of what an unwritten entry reads as, by type. Bytes have none to spare. */
  private static final Map<String, Long> DEFAULT_FILLS =
      Map.of(
          "i2", -32767L,
          "u2", -1L,
          "i4", -2147483647L,
          "u4", -1L,
          "i8", -9223372036854775806L,
          "u8", -2L,
          "f4", (long) Float.floatToRawIntBits(0x1.ep122f),
          "f8", Double.doubleToRawLongBits(0x1.ep122));

  private NetCdf() {}

  /** Whether the root group or a variable with these attributes is netCDF's. */
  static boolean marks(Hdf5Attributes attributes) {
    return Stream.of("_NCProperties", "_nc3_strict", "_Netcdf4Coordinates", "_Netcdf4Dimid")
        .anyMatch(attributes::has);
  }

  /** Old versions leave no mark, but their variables have dimensions, and mostly a fill value. */
  static boolean isVariable(Hdf5Object object, Hdf5Attributes attributes) {
    if (marks(attributes) || !attributes.has("DIMENSION_LIST")) {
      return marks(attributes);
    }
    Hdf5Dataset dataset = new Hdf5Dataset(object, "");
    Dtype type = dataset.type.dtype();
    Long usual = DEFAULT_FILLS.get(type.text());
    return attributes.has(FILL_VALUE)
        || (usual != null
            && dataset.fillValue().filter(fill -> type.bits(fill, 0) == usual).isPresent());
  }

  /** A dimension is stored as a dataset even if it has no values. */
  static boolean isBareDimension(Hdf5Attributes attributes) {
    return attributes
        .text("NAME")
        .startsWith("This is a netCDF dimension but not a netCDF variable");
  }

  /** A variable that is named like a dimension, and is not its coordinate, has a prefix. */
  static String variableName(String member) {
    String prefix = "_nc4_non_coord_";
    return member.startsWith(prefix) ? member.substring(prefix.length()) : member;
  }

  /** The entries that attributes mark as missing. Plain HDF5 files have borrowed these two. */
  static Optional<LongPredicate> marked(Hdf5Dataset dataset, MemorySegment data) {
    Hdf5Attributes attributes = dataset.header.attributes();
    if (!attributes.has(FILL_VALUE) && !attributes.has(MISSING_VALUE)) {
      return Optional.empty();
    }
    Dtype type = dataset.type.dtype();
    LongToDoubleFunction values = type.numbers(data);
    double[] marks =
        DoubleStream.concat(
                numbers(attributes, FILL_VALUE, type), numbers(attributes, MISSING_VALUE, type))
            .toArray();
    long[] bits =
        LongStream.concat(
                Arrays.stream(attributes.bits(FILL_VALUE)),
                Arrays.stream(attributes.bits(MISSING_VALUE)))
            .toArray();
    return Optional.of(i -> {
      double value = values.applyAsDouble(i);
      for (int k = 0; k < marks.length; k++) {
        if (value == marks[k] && (value != Array.INEXACT || type.bits(data, i) == bits[k])) {
          return true;
        }
      }
      return false;
    });
  }

  static Array variable(String name, Hdf5Object object, Hdf5Attributes attributes) {
    Array stored = Hdf5Arrays.of(name, object);
    Hdf5Dataset dataset = new Hdf5Dataset(object, stored.title());
    Dtype type = dataset.type.dtype();
    List<Long> shape = stored.shape();
    if (stored.content() instanceof Array.Texts && type.text().equals("S1") && shape.size() > 1) {
      // Words are stored letter by letter, along the last axis.
      Dtype word = Dtype.of('S', Math.toIntExact(shape.getLast()), type.order());
      return new Array(
          name,
          shape.subList(0, shape.size() - 1),
          false,
          word.content(() -> dataset.reopened(Hdf5Dataset::read)));
    }
    if (!(stored.content() instanceof Array.Numbers)) {
      return stored;
    }
    boolean unsigned = type.kind() == 'i' && attributes.text("_Unsigned").equalsIgnoreCase("true");
    Dtype meant = unsigned ? Dtype.of('u', type.width(), type.order()) : type;
    return new Array(
        name,
        shape,
        false,
        new Array.Numbers(
            isPacked(attributes) ? Dtype.DOUBLE : meant,
            () -> dataset.reopened(open -> values(open, open.read(), meant))));
  }

  private static LongToDoubleFunction values(Hdf5Dataset dataset, MemorySegment data, Dtype meant) {
    Hdf5Attributes attributes = dataset.header.attributes();
    Dtype type = dataset.type.dtype();
    LongPredicate missing = marked(dataset, data).orElse(_ -> false);
    Long usual = DEFAULT_FILLS.get(type.text());
    if (!attributes.has(FILL_VALUE) && usual != null) {
      long fill = usual;
      missing = missing.or(i -> type.bits(data, i) == fill);
    } else if (!attributes.has(FILL_VALUE) && !dataset.wasWhole()) {
      throw new BadFile(
          dataset.header.file.name,
          dataset.title + " has parts that were never written, and no fill value to mark them");
    }
    double[] range = limits(attributes, "valid_range", meant).toArray();
    double least =
        range.length == 2
            ? range[0]
            : limits(attributes, "valid_min", meant).findFirst().orElse(Double.NEGATIVE_INFINITY);
    double most =
        range.length == 2
            ? range[1]
            : limits(attributes, "valid_max", meant).findFirst().orElse(Double.POSITIVE_INFINITY);
    double scale = number(attributes, "scale_factor", 1);
    double offset = number(attributes, "add_offset", 0);
    LongToDoubleFunction values = meant.numbers(data);
    LongPredicate filled = missing;
    return i -> {
      double value = values.applyAsDouble(i);
      if (filled.test(i) || !(value >= least && value <= most)) {
        return Array.FILL;
      }
      return value == Array.INEXACT ? value : value * scale + offset;
    };
  }

  private static boolean isPacked(Hdf5Attributes attributes) {
    return attributes.has("scale_factor") || attributes.has("add_offset");
  }

  /** Limits apply to the stored values. Floats beside packed integers are meant otherwise. */
  private static DoubleStream limits(Hdf5Attributes attributes, String name, Dtype type) {
    if (isPacked(attributes) && type.kind() != 'f' && attributes.isReal(name)) {
      return DoubleStream.empty();
    }
    boolean wrapped = type.kind() == 'u' && attributes.has("_Unsigned");
    return numbers(attributes, name, type)
        .map(limit ->
            limit < 0 && wrapped ? limit + Math.scalb(1.0, Byte.SIZE * type.width()) : limit);
  }

  private static double number(Hdf5Attributes attributes, String name, double otherwise) {
    double[] values = attributes.numbers(name);
    if (attributes.has(name) && values.length != 1) {
      throw new IllegalStateException("the attribute " + name + " is not one number");
    }
    return values.length == 0 ? otherwise : values[0];
  }

  /**
   * An attribute in doubles may be meant for floats, which cannot equal it unless it is rounded.
   */
  private static DoubleStream numbers(Hdf5Attributes attributes, String name, Dtype type) {
    return Arrays.stream(attributes.numbers(name))
        .map(value -> type.text().equals("f4") ? (float) value : value);
  }
}
