package percap.io.table;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import percap.io.input.Limits;
import percap.io.text.Line;
import percap.io.text.Splitter;
import percap.io.text.TextFile;

/** Weka's ARFF as the lines of a table: first the attributes' names, and then the rows. */
final class Arff {
  private static final Pattern DECLARATION = Pattern.compile("(?i)\\s*+@(relation|attribute)\\s.*");
  private static final Pattern ATTRIBUTE =
      Pattern.compile("(?i)@attribute\\s++(?:(['\"])(.*?)\\1|([^\\s{]++)).*");
  private static final Pattern BEFORE_COMMENT =
      Pattern.compile("(?:[^'\"%]++|'[^']*+'|\"[^\"]*+\")*+(?=%)");

  private final TextFile file;
  private final List<String> names = new ArrayList<>();
  private boolean inData;
  private double bytes;

  Arff(TextFile file) {
    this.file = file;
  }

  static boolean isIn(TextFile file) {
    return file.sample().stream().anyMatch(DECLARATION.asMatchPredicate());
  }

  Iterator<Line> lines() {
    return file.lines().<Line>mapMulti(this::read).iterator();
  }

  private void read(String whole, Consumer<Line> lines) {
    Matcher before = BEFORE_COMMENT.matcher(whole);
    String text = (whole.contains("%") && before.lookingAt() ? before.group() : whole).strip();
    Matcher attribute = ATTRIBUTE.matcher(text);
    if (text.isEmpty()) {
      file.skip("comment", file.number(), whole);
    } else if (inData) {
      lines.accept(row(text));
    } else if (attribute.matches()) {
      names.add(attribute.group(attribute.group(1) == null ? 3 : 2));
      Limits.reserve(file.name, "its attributes", bytes += 300 + 6.0 * text.length());
    } else if (text.equalsIgnoreCase("@data")) {
      inData = true;
      lines.accept(Line.of(file.number(), names));
    } else if (!DECLARATION.matcher(text + " ").matches()) {
      throw file.refusal(file.number(), "is no ARFF declaration, but stands before @data");
    }
  }

  private Line row(String text) {
    char separator = text.contains(",") ? ',' : ' ';
    Line line = new Splitter(file, separator, text.contains("\"") ? '"' : '\'').split(text);
    if (text.startsWith("{")) {
      throw file.refusal(
          file.number(), "is sparse ARFF, which is not read; save it as dense ARFF or as libsvm");
    } else if (line.to != names.size()) {
      throw file.refusal(
          file.number(), "has %d values for %d ARFF attributes".formatted(line.to, names.size()));
    }
    return line;
  }
}
