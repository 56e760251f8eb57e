package percap.io.data;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import percap.ensemble.BadParameter;
import percap.io.BadFile;
import percap.io.columns.Guesses;
import percap.io.columns.LabelledRows;
import percap.io.columns.Labels;
import percap.patterns.Samples;

/** Labelled samples from a file, with an account of how the file was understood. */
public final class Dataset {
  private final String name;
  private final String format;
  private final Samples samples;
  private final Labels labels;
  private final List<String> notes;

  /** Packs the rows, without the incomplete ones if the options say so. */
  Dataset(LabelledRows source, ReadOptions options) {
    Labels all = source.labels();
    name = BadFile.printable(source.name());
    format = source.format();
    List<String> found = new ArrayList<>(source.notes());
    if (options.dropMissing()) {
      int[] kept = complete(source, all, found);
      labels = all.select(kept);
      if (kept.length < all.count() && labels.classes.size() == 1) {
        throw new BadFile(
            "%s: `drop-missing` leaves only the class %s; %s"
                .formatted(
                    source.name(),
                    BadFile.listed(labels.classes),
                    all.hasGaps()
                        ? Labels.HOW_TO_KEEP
                        : "fill in the values, or give their column to `ignore`"));
      }
      samples =
          Samples.of(kept.length, source.dimension(), (i, out) -> source.rows().read(kept[i], out));
    } else {
      labels = all;
      samples = Samples.of(all.count(), source.dimension(), source.rows());
    }
    found.addAll(labels.notes());
    Guesses.copyOfLabel(samples, labels)
        .ifPresent(j ->
            found.add(
                source.titles().apply(j)
                    + " has one value for each class, so it may be the label again; `ignore` leaves a column out"));
    notes = List.copyOf(found);
  }

  private static int[] complete(LabelledRows source, Labels labels, List<String> notes) {
    double[] row = new double[source.dimension()];
    BitSet kept = new BitSet();
    for (int i = 0; i < labels.count(); i++) {
      source.rows().read(i, row);
      kept.set(
          i, labels.classOf[i] != Labels.MISSING && Arrays.stream(row).noneMatch(Double::isNaN));
    }
    if (kept.isEmpty()) {
      throw new BadFile(
          source.name()
              + ": every row has a missing value; if a column has no values, give it to `ignore`");
    }
    if (kept.cardinality() < labels.count()) {
      notes.add(
          "left out %s with a missing value, of %d; the first is row %d"
              .formatted(
                  counted(labels.count() - kept.cardinality(), "row", "rows"),
                  labels.count(),
                  kept.nextClearBit(0) + 1));
    }
    return kept.stream().toArray();
  }

  /** The file, and after a colon the array if the file is a container. */
  public String name() {
    return name;
  }

  public Samples samples() {
    return samples;
  }

  /** The classes' names: in numerical order if all are numbers, and otherwise in that of text. */
  public List<String> classes() {
    return labels.classes;
  }

  /** Each row's index in {@link #classes}. */
  public int[] classOf() {
    return labels.classOf.clone();
  }

  /** Where the labels came from, as in {@code column 5 'species'} or {@code array 'y'}. */
  public String label() {
    return labels.source;
  }

  /**
   * The class that gets +1: the one asked for, or else the later of at most two.
   *
   * @throws BadParameter if there is no such class, or a choice is needed
   */
  public String positive(Optional<String> asked) {
    List<String> classes = classes();
    if (asked.isEmpty()) {
      if (classes.size() > 2) {
        throw new BadParameter(
            "positive",
            "is required, since %s of %s has %d classes: %s; if those are not the labels, give `label`"
                .formatted(label(), name, classes.size(), BadFile.listed(classes)));
      }
      return classes.getLast();
    }
    String wanted = Labels.canonical(asked.get());
    if (!classes.contains(wanted)) {
      throw new BadParameter(
          "positive",
          "is %s, but the classes in %s of %s are %s"
              .formatted(BadFile.quote(asked.get()), label(), name, BadFile.listed(classes)));
    }
    return wanted;
  }

  /** +1 for each row of the {@link #positive} class, and -1 for the others. */
  public int[] signs(Optional<String> positive) {
    int chosen = classes().indexOf(positive(positive));
    return Arrays.stream(labels.classOf).map(index -> index == chosen ? 1 : -1).toArray();
  }

  /** One line on what was read. */
  public String summary() {
    return "%s; %s of %s; labels in %s; %s: %s"
        .formatted(
            format,
            counted(samples.count(), "row", "rows"),
            counted(samples.dimension(), "feature", "features"),
            label(),
            counted(classes().size(), "class", "classes"),
            BadFile.listed(classes()));
  }

  /** What was skipped or assumed. */
  public List<String> notes() {
    return notes;
  }

  private static String counted(int count, String one, String many) {
    return count + " " + (count == 1 ? one : many);
  }
}
