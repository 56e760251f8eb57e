package percap.internal.records;

import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The values of one instance's readings, by name. It is immutable. */
public final class Readings implements Serializable {
  public static final Readings NONE = new Readings(new String[0], new Serializable[0]);
  private static final long serialVersionUID = 1;

  // There are few readings and many instances, so two arrays serve better than a map.
  private final String[] names;
  private final Serializable[] values;

  private Readings(String[] names, Serializable[] values) {
    this.names = names;
    this.values = values;
  }

  public Readings with(Reading reading, double value) {
    return put(reading, value + 0.0);
  }

  public Readings with(Reading reading, boolean value) {
    return with(reading, value ? 1 : 0);
  }

  public Readings with(Reading reading, List<Long> counts) {
    return put(reading, counts.stream().mapToLong(Long::longValue).toArray());
  }

  /** It is false only for a stored row that is older than the reading. */
  public boolean has(Reading reading) {
    return find(reading) != null;
  }

  /** NaN if there is no value. */
  public double number(Reading reading) {
    return find(reading) instanceof Double value ? value : Double.NaN;
  }

  public boolean flag(Reading reading) {
    return number(reading) == 1;
  }

  public List<Long> counts(Reading reading) {
    return find(reading) instanceof long[] counts
        ? Arrays.stream(counts).boxed().toList()
        : List.of();
  }

  /** Whether the two have the same value of a reading, or one of them lacks it. */
  public boolean agree(Readings other, Reading reading) {
    return !has(reading)
        || !other.has(reading)
        || Objects.deepEquals(find(reading), other.find(reading));
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Readings that
        && Arrays.equals(names, that.names)
        && Arrays.deepEquals(values, that.values);
  }

  @Override
  public int hashCode() {
    return Arrays.deepHashCode(values);
  }

  private @Nullable Serializable find(Reading reading) {
    for (int k = 0; k < names.length; k++) {
      if (names[k].equals(reading.name())) {
        return values[k];
      }
    }
    return null;
  }

  private Readings put(Reading reading, Serializable value) {
    Readings more =
        new Readings(
            Arrays.copyOf(names, names.length + 1), Arrays.copyOf(values, names.length + 1));
    more.names[names.length] = reading.name();
    more.values[names.length] = value;
    return more;
  }
}
