package percap.internal.records;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import percap.solver.Rank;

/**
 * What a study has learned of its data, or was told beside its description, as named pieces of
 * text. A run folder keeps them, so that its estimate can be made without the data. Any thread may
 * add to them.
 */
public final class Facts {
  private static final String NOTE = "note ";
  private static final String OPTION = "option ";
  private static final String RANK = "rank ";

  private final NavigableMap<String, String> texts = new ConcurrentSkipListMap<>();
  private final AtomicInteger size = new AtomicInteger();

  /** The first text under a name stands. */
  public void add(String name, String text) {
    if (texts.putIfAbsent(name, text) == null) {
      size.incrementAndGet();
    }
  }

  public Optional<String> get(String name) {
    return Optional.ofNullable(texts.get(name));
  }

  /** Facts are never changed or removed, so their number tells whether there are new ones. */
  public int size() {
    return size.get();
  }

  public Map<String, String> all() {
    return new TreeMap<>(texts);
  }

  /**
   * Adds the notes on one piece of data, such as a file. Pieces are kept in their numbers' order.
   */
  public void addNotes(int piece, List<String> notes) {
    for (int k = 0; k < notes.size(); k++) {
      add(NOTE + String.format(Locale.ROOT, "%08d.%03d", piece, k), notes.get(k));
    }
  }

  public List<String> notes() {
    return List.copyOf(named(NOTE).values());
  }

  public void addOption(String name, String text) {
    add(OPTION + name, text);
  }

  public Map<String, String> options() {
    Map<String, String> options = new HashMap<>();
    named(OPTION).forEach((name, text) -> options.put(name.substring(OPTION.length()), text));
    return options;
  }

  public void addRank(Rank rank) {
    String kind = rank.leavesOut() ? " cut " : " whole ";
    String text = rank.value() + kind + rank.faint() + " " + rank.rounding();
    add(RANK + text, "");
  }

  /** The lowest rank that any of the data has. */
  public Optional<Rank> rank() {
    Pattern written = Pattern.compile(RANK + "(\\d{1,9}) (cut|whole) (\\d{1,9}) (.*)");
    return named(RANK).keySet().stream()
        .map(written::matcher)
        .filter(Matcher::matches)
        .map(it ->
            new Rank(
                Integer.parseInt(it.group(1)),
                it.group(2).equals("cut"),
                it.group(4),
                Integer.parseInt(it.group(3))))
        .min(
            Comparator.comparingInt(Rank::value)
                .thenComparing(it -> !it.leavesOut())
                .thenComparingInt(it -> -it.faint()));
  }

  private Map<String, String> named(String start) {
    return texts.subMap(start, start + Character.MAX_VALUE);
  }
}
