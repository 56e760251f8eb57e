package percap.io.data;

import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.LongFunction;
import java.util.function.LongUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import percap.io.BadFile;
import percap.io.array.Array;
import percap.io.columns.Labels;
import percap.io.input.Limits;

/** An array of numbers or text, loaded to serve as labels. */
final class LabelArray {
  private final Path file;
  private final Array array;
  private final Charset charset;
  private final LongFunction<String> entries;

  /** {@code charset} is that of text which is stored as bytes. */
  LabelArray(Path file, Array array, Charset charset) {
    this.file = file;
    this.array = array;
    this.charset = charset;
    if (array.content() instanceof Array.Unusable unusable) {
      throw new BadFile(file, array.title() + " " + unusable.reason());
    }
    if (array.size() == 0) {
      throw new BadFile(file, array.title() + " is empty");
    }
    Limits.reserve(file, array.size(), 1, Double.BYTES);
    entries = array.texts(file, charset);
  }

  /** The labels of a vector. */
  Labels labels(String source) {
    if (array.isMatrix()) {
      throw new BadFile(
          file,
          "%s is %s, but labels must be a vector, with one number or name for each sample; if it is one-hot, save its argmax"
              .formatted(array.title(), array.dimensions()));
    }
    return labels(source, i -> i);
  }

  /** {@code position} says where each label is stored. */
  Labels labels(String source, LongUnaryOperator position) {
    Labels.Builder builder = new Labels.Builder(file);
    for (long i = 0; i < array.size(); i++) {
      long row = position.applyAsLong(i);
      String label = label(row);
      builder.add(
          label,
          () ->
              place(row)
                  + " is "
                  + (label.isEmpty() ? "empty or a fill value" : BadFile.quote(label)));
    }
    return builder.build(source, false);
  }

  /** Whether another array of this size puts the same rows together, under whatever names. */
  boolean groupsLike(LabelArray other) {
    Map<String, Long> firstHere = new HashMap<>();
    Map<String, Long> firstThere = new HashMap<>();
    for (long i = 0; i < array.size(); i++) {
      if (!Objects.equals(
          firstHere.putIfAbsent(label(i), i),
          firstThere.putIfAbsent(other.label(other.like(array, i)), i))) {
        return false;
      }
    }
    return true;
  }

  /** Where this array stores the entry that another of its shape has at a position. */
  private long like(Array other, long position) {
    if (!array.isMatrix() || array.fortran() == other.fortran()) {
      return position;
    }
    return IntStream.range(0, array.shape().size())
        .mapToLong(k -> position / other.stride(k) % array.shape().get(k) * array.stride(k))
        .sum();
  }

  private String label(long row) {
    String label;
    try {
      label = entries.apply(row).strip();
    } catch (UncheckedIOException _) {
      throw new BadFile(
          file, place(row) + " is not " + charset + " text; name its charset with `encoding`");
    }
    if (label.equals(Array.label(Array.INEXACT))) {
      throw new BadFile(file, place(row) + Array.TOO_LARGE);
    }
    return label;
  }

  private String place(long row) {
    if (!array.isMatrix()) {
      return array.title() + ", row " + (row + 1);
    }
    return IntStream.range(0, array.shape().size())
        .mapToObj(axis -> String.valueOf(row / array.stride(axis) % array.shape().get(axis)))
        .collect(Collectors.joining(", ", array.title() + " at [", "]"));
  }
}
