package percap.io.text;

import de.siegmar.fastcsv.reader.AbstractBaseCsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import java.nio.CharBuffer;
import java.util.BitSet;
import java.util.Iterator;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Splits the lines of a table into cells. A space as the separator stands for any run of them. */
public record Splitter(TextFile file, char separator, char quote) {
  /** In their order of precedence. A comma may be a decimal mark, and a space part of a name. */
  private static final String SEPARATORS = "\t;|, ";

  private static final Pattern COMMA_OR_SPACE =
      Pattern.compile("-?\\d++,\\d++ [^,]++|[^, ]++ -?\\d++,\\d++");

  /** Each of the first lines votes for the first separator that sets a number apart in it. */
  public static char detect(TextFile file) {
    double[] votes = new double[SEPARATORS.length()];
    for (String text : file.sample()) {
      for (int k = 0; k < votes.length; k++) {
        Line line = new Splitter(file, SEPARATORS.charAt(k), '"').leniently(text);
        if (line.size() > 1 && line.numbers > 0 && !misleads(SEPARATORS.charAt(k), text)) {
          // A title with a number or two counts for less than a row does.
          votes[k] += Math.pow(line.numbers, 2) / line.size() / (line.isComment() ? 1e6 : 1);
          break;
        }
      }
    }
    int best = SEPARATORS.indexOf(',');
    for (int k = 0; k < votes.length; k++) {
      best = votes[k] > votes[best] ? k : best;
    }
    if (SEPARATORS.charAt(best) == ','
        && votes[best] > 0
        && file.sample().stream()
            .allMatch(text -> !text.contains(",") || COMMA_OR_SPACE.matcher(text).matches())) {
      throw file.refusal("its lines may be split at a comma or at a space")
          .advising("give `separator`");
    }
    return SEPARATORS.charAt(best);
  }

  /** Whether a tab only pads another separator, or each comma marks decimals between spaces. */
  private static boolean misleads(char separator, String text) {
    if (separator != ',') {
      return separator == '\t' && text.matches("[^\t]*[,;|]\t.*");
    }
    Line spaced = new Line(0, text, ' ');
    return spaced.numbers > 1
        && spaced.cells().stream()
            .noneMatch(c -> c.contains(",") && Double.isNaN(Numeral.parse(c)));
  }

  /** The remaining lines that have a filled cell. */
  public Iterator<Line> lines() {
    return file.lines().map(this::split).filter(this::isFilled).iterator();
  }

  /** A pair of quotes alone is how a missing label is saved. */
  private boolean isFilled(Line line) {
    boolean filled = line.to > 0 || (line.size() == 1 && line.isQuoted());
    if (!filled) {
      file.skip("blank", line.number, "");
    }
    return filled;
  }

  /** Splits the line that the file returned last, with up to 100 that a quoted cell runs on to. */
  public Line split(String text) {
    if (text.indexOf(quote) < 0 || text.stripLeading().startsWith("#")) {
      return leniently(text);
    }
    long number = file.number();
    String joined = text;
    String more;
    Line line = unquote(number, text);
    while (line == null
        && file.number() - number < 100
        && joined.length() < TextFile.LONGEST
        && (more = file.next()) != null) {
      joined = String.join("\n", joined, more);
      line = more.indexOf(quote) < 0 ? null : unquote(number, joined);
    }
    // Two stray quotes would make one cell of the rows between them.
    if (line == null
        || (file.number() > number
            && String.join("", line.cells()).chars().filter(c -> c == separator).count()
                >= line.size() - 1)) {
      throw file.refusal(number, "has a misplaced or unclosed quote");
    }
    return line;
  }

  /** Quotes that make no sense are taken as plain text. */
  private Line leniently(String text) {
    Line line = text.indexOf(quote) < 0 ? null : unquote(file.number(), text);
    return line == null ? new Line(file.number(), text, separator) : line;
  }

  /** Null if a quote is misplaced or unclosed. */
  private @Nullable Line unquote(long number, String text) {
    boolean spaced = separator == ' ';
    try {
      return CsvReader.builder()
          .fieldSeparator(separator)
          .quoteCharacter(quote)
          .allowUnclosedQuote(false)
          .trimWhitespacesAroundQuotes(!spaced && text.contains(separator + " "))
          .build(new Joiner(number, text.length(), spaced), spaced ? text.replace('\t', ' ') : text)
          .iterator()
          .next();
    } catch (CsvParseException _) {
      return null;
    }
  }

  /** The library's own handlers would make a string of each cell. */
  private static final class Joiner extends AbstractBaseCsvCallbackHandler<Line> {
    private final CharBuffer cells;
    private final long number;
    private final boolean spaced;
    private final BitSet inQuotes = new BitSet();
    private int count;

    Joiner(long number, int length, boolean spaced) {
      cells = CharBuffer.allocate(length + 1);
      this.number = number;
      this.spaced = spaced;
    }

    @Override
    protected void handleField(int index, char[] text, int at, int length, boolean quoted) {
      if (spaced && !quoted && length == 0) {
        return;
      }
      inQuotes.set(count++, quoted);
      if (!quoted && length > 0 && (text[at] <= ' ' || text[at + length - 1] <= ' ')) {
        cells.put(new String(text, at, length).strip()).put(Line.JOINT);
      } else {
        cells.put(text, at, length).put(Line.JOINT);
      }
    }

    @Override
    protected Line buildRecord() {
      String joined = new String(cells.array(), 0, Math.max(0, cells.position() - 1));
      Line line = new Line(number, joined, Line.JOINT);
      line.quoted.or(inQuotes);
      return line;
    }
  }
}
