package percap.cli.options;

import java.util.ArrayList;
import java.util.List;
import percap.ensemble.Arguments;
import percap.ensemble.BadParameter;
import percap.internal.options.Option;
import percap.internal.options.Options;
import percap.io.BadFile;
import percap.io.data.Dataset;
import percap.patterns.Samples;

/** The options of every command that reads data files. */
public final class DataOptions {
  public static final Option<String> POSITIVE =
      Option.text(
          "positive", "LABEL", "The class to set against the rest (default: the later of two).");

  /** {@code ReadOptions.of} reads these. */
  public static final List<Option<?>> READING =
      List.of(
          Option.text(
              "label",
              "COLUMN",
              "The label column's name or number from 1 (default: one headed label, or else the last), or the label array's name (default: y or Y)."),
          Option.text("labels", "FILE", "Take the labels from this file."),
          Option.text(
              "array",
              "NAME",
              "The data array in a .npz, MAT or HDF5 file (default: X); manifolds takes a list."),
          Option.flag("transpose", "The file has a column for each sample."),
          Option.text("header", "yes|no", "Whether a table has a header (default: found out)."),
          Option.text("ignore", "COLUMNS", "Columns that are no features, as in id,2,5-7."),
          Option.text(
              "keep", "COLUMNS", "Columns that are features, though they look like an index."),
          Option.text("decimal", "point|comma", "A table's decimal mark (default: found out)."),
          Option.text(
              "separator", "NAME", "comma, semicolon, tab, bar or space (default: found out)."),
          Option.text(
              "encoding", "NAME", "The charset of text, such as windows-1252 (default: UTF-8)."),
          Option.flag(
              "drop-missing", "Leave out the rows that lack a value or a label, and count them."));

  private DataOptions() {}

  /** A command's own options, then those that read a file, and the rank tolerance. */
  public static List<Option<?>> after(Option<?>... own) {
    List<Option<?>> options = new ArrayList<>(List.of(own));
    options.addAll(READING);
    options.add(Options.RANK_TOLERANCE);
    return options;
  }

  /** The data's samples, with the rank tolerance if one is given. */
  public static Samples samples(Dataset data, Arguments given) {
    return Options.RANK_TOLERANCE
        .find(given)
        .map(data.samples()::withRankTolerance)
        .orElse(data.samples());
  }

  /** Refuses features other than +1 and -1. {@code taker} is as in {@code compare takes}. */
  public static void requireSigns(Dataset data, String taker) {
    double[] row = new double[data.samples().dimension()];
    for (int i = 0; i < data.samples().count(); i++) {
      data.samples().row(i, row);
      for (int j = 0; j < row.length; j++) {
        if (Math.abs(row[j]) != 1) {
          throw new BadFile(
              "%s: sample %d has %s as feature %d; %s only +1 and -1%s"
                  .formatted(
                      data.name(),
                      i + 1,
                      BadParameter.show(row[j]),
                      j + 1,
                      taker,
                      row[j] == 0 ? ", so write 0 as -1" : ""));
        }
      }
    }
  }
}
