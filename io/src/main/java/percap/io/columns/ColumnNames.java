package percap.io.columns;

import java.util.regex.Pattern;

/** What a column's name says of its role. */
public final class ColumnNames {
  /** Names that nothing but a label has, and names that a feature may have too. */
  private static final Pattern PLAIN_LABEL = Pattern.compile("(?i)labels?|targets?|class(es)?");

  private static final Pattern LIKE_LABEL =
      Pattern.compile(
          "(?i)y|y_?(true|train|test)|(.*[_. ])?(label|class)|(cell|trial)[_. ]?type|categories|stimuli|"
              + "(label|class|target|category|group|outcome|species|stimulus|stim|condition|cond"
              + "|choice|digit|diagnosis|genotype|type|kind)(e?s|[_. ]?(id|name|type))?");

  /** What pandas and R call an index that was saved, and perhaps read and saved again. */
  private static final Pattern SAVED_INDEX =
      Pattern.compile("Unnamed: \\d+[.\\d]*|\\.\\.\\.\\d+|__index_level_\\d+__");

  private ColumnNames() {}

  public static boolean isPlainLabel(String name) {
    return PLAIN_LABEL.matcher(name).matches();
  }

  public static boolean mayBeLabel(String name) {
    return LIKE_LABEL.matcher(name).matches();
  }

  /**
   * Whether a header shows a column to be the index that pandas or R saved with a table. They leave
   * the {@code first} column without a name, and make one up when they read such a column again.
   */
  public static boolean isSavedIndex(Columns columns, int column, boolean first) {
    String name = columns.name(column);
    return name.isEmpty() ? first && !columns.names.isEmpty() : SAVED_INDEX.matcher(name).matches();
  }
}
