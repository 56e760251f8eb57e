package percap.cli.options;

/** The options of every command that reads data files; {@code ReadOptions.of} reads them. */
public final class DataOptions {
  private DataOptions() {}

  public static Syntax declare(Syntax syntax) {
    return syntax
        .option(
            "label",
            "COLUMN",
            "The label column's name or number from 1 (default: one headed label, or else the last), or the label array's name (default: y or Y).")
        .option("labels", "FILE", "Take the labels from this file.")
        .option(
            "array",
            "NAME",
            "The data array in a .npz, MAT or HDF5 file (default: X); manifolds takes a list.")
        .flag("transpose", "The file has a column for each sample.")
        .option("header", "yes|no", "Whether a table has a header (default: found out).")
        .option("ignore", "COLUMNS", "Columns that are no features, as in id,2,5-7.")
        .option("keep", "COLUMNS", "Columns that are features, though they look like an index.")
        .option("decimal", "point|comma", "A table's decimal mark (default: found out).")
        .option("separator", "NAME", "comma, semicolon, tab, bar or space (default: found out).")
        .option("encoding", "NAME", "The charset of text, such as windows-1252 (default: UTF-8).")
        .flag("drop-missing", "Leave out the rows that lack a value or a label, and count them.");
  }
}
