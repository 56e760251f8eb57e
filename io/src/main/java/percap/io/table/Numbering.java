package percap.io.table;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import percap.io.columns.Guesses;
import percap.io.text.Line;

/**
 * Whether a line numbers the columns. pandas counts those of each frame that it joins from 0, as in
 * {@code 0,1,2,0}.
 */
enum Numbering {
  NONE,
  LIKELY,
  CERTAIN;

  /**
   * @param names the header above the line; empty if there is none
   * @param below the first rows, without the line
   * @param start the first column that a row fills
   */
  static Numbering of(Line line, List<String> names, List<Line> below, int start) {
    int[] at = IntStream.range(0, line.to).filter(line::isNumber).toArray();
    if (at.length < 2 || !IntStream.of(at).allMatch(c -> line.cell(c).matches("\\d{1,9}"))) {
      return NONE;
    }
    int[] n = IntStream.of(at).map(c -> (int) line.value(c)).toArray();
    boolean many = below.size() > Guesses.FEW_ROWS;
    long unlike =
        IntStream.of(at)
            .filter(c -> below.stream().noneMatch(row -> row.isNumber(c) && row.mark(c) == 0))
            .count();
    boolean counts =
        n[0] <= 1 && IntStream.range(1, n.length).allMatch(i -> n[i] == 0 || n[i] == n[i - 1] + 1);
    boolean far = counts && IntStream.of(n).anyMatch(k -> k > 1 + 2 * n[0]);
    // A line such as 0,1,0 is also a row of many a small table of truth values.
    boolean near = counts && n[0] == 0 && IntStream.of(n).filter(k -> k == 0).count() <= 2;
    boolean corner = line.from > start && n[0] == 0;
    boolean indexed = below.stream().map(row -> row.cell(0)).distinct().count() == below.size();
    boolean certain = (far && (corner || (many && unlike > 2))) || (near && corner && indexed);
    if (names.isEmpty()) {
      boolean selected = IntStream.of(n).distinct().count() >= n.length - 1 && unlike > 1;
      boolean likely = far || (near && (many || unlike >= n.length - 1)) || (selected && many);
      return certain ? CERTAIN : likely ? LIKELY : NONE;
    } else if (tellsApart(line, names)) {
      return certain ? CERTAIN : counts || unlike > 1 ? LIKELY : NONE;
    }
    // Names that all differ need no second line.
    return certain ? LIKELY : NONE;
  }

  /**
   * Whether names repeat, but never with the same number. A merged cell leaves its repeats empty.
   */
  private static boolean tellsApart(Line line, List<String> names) {
    Set<String> groups = new HashSet<>();
    Set<List<String>> pairs = new HashSet<>();
    String group = "";
    for (int c = 0; c < line.to; c++) {
      group = c < names.size() && !names.get(c).isEmpty() ? names.get(c) : group;
      if (!group.isEmpty() && line.isNumber(c)) {
        groups.add(group);
        if (!pairs.add(List.of(group, line.cell(c)))) {
          return false;
        }
      }
    }
    return groups.size() < pairs.size();
  }
}
