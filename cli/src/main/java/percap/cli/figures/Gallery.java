package percap.cli.figures;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import percap.cli.figures.Exhibit.Shown;
import percap.cli.output.CsvTable;
import percap.cli.output.Row;
import percap.cli.output.Text;
import percap.cli.plot.ImageFormat;
import percap.io.output.OutputFile;

/**
 * A folder of reproduced figures, with their tables and an {@code index.html}. The page keeps the
 * figures of earlier runs that are not made again. None of its text comes from the user.
 */
final class Gallery {
  private static final String KIND = "reproduce";
  private static final String MARK = "<meta name=\"generator\" content=\"percap\">";
  private static final String HEAD =
      """
      <!DOCTYPE html>
      <html lang="en">
      <meta charset="utf-8">
      <meta name="viewport" content="width=device-width, initial-scale=1">
      %s
      <title>The capacity of the perceptron for correlated patterns</title>
      <style>body { font: 1rem/1.5 sans-serif; max-width: 56rem; margin: 2rem auto; padding: 0 1rem }
      img { width: 100%% }</style>
      <h1>The capacity of the perceptron for correlated patterns</h1>
      <p>After López, Schröder and Opper (1995) and Borra et al. (2019). Bars are one standard error.
      By chance alone, the largest of 10 to 50 deviations is about 2 to 3 standard errors.</p>
      """
          .formatted(MARK);

  private static final String INSET = "-inset";

  /** Every table starts with a row of keys, among which is a standard error. */
  private static final Pattern TABLE_HEADER = Pattern.compile("[\\w,]*stderr[\\w,]*\\R");

  private final Path folder;
  private final String command;
  private final OutputFile index;

  /** Checks, before any work is done, that these exhibits would replace only their own files. */
  Gallery(Path folder, String command, List<Exhibit<?>> exhibits) throws IOException {
    this.folder = folder;
    this.command = command;
    index = new OutputFile(folder.resolve("index.html"), KIND, start -> start.contains(MARK));
    index.requireReplaceable();
    for (Exhibit<?> exhibit : exhibits) {
      table(exhibit.name()).requireReplaceable();
      table(exhibit.name() + INSET).requireReplaceable();
      for (ImageFormat format : ImageFormat.values()) {
        image(exhibit.name(), format).requireReplaceable();
      }
    }
  }

  /** Writes or replaces an exhibit's files, and then the page. */
  void add(Exhibit<?> exhibit, Shown shown, List<Row> rows) throws IOException {
    for (ImageFormat format : ImageFormat.values()) {
      format.write(shown.figure().withTitle(exhibit.title()), image(exhibit.name(), format));
    }
    List<String> tables = new ArrayList<>(List.of(writeTable(exhibit.name(), rows)));
    if (!shown.inset().isEmpty()) {
      tables.add(writeTable(exhibit.name() + INSET, shown.inset()));
    }
    writeIndex(exhibit, shown, tables);
  }

  private String writeTable(String name, List<Row> rows) throws IOException {
    StringWriter text = new StringWriter();
    CsvTable.write(rows, text);
    table(name).write(out -> out.write(text.toString().getBytes(UTF_8)));
    return name + ".csv";
  }

  private OutputFile table(String name) throws IOException {
    return file(name + ".csv", start -> TABLE_HEADER.matcher(start).lookingAt());
  }

  private OutputFile image(String name, ImageFormat format) throws IOException {
    return file(name + "." + format, format::isSignature);
  }

  /** A file without a stamp is the gallery's own only if the page refers to it. */
  private OutputFile file(String name, Predicate<String> signature) throws IOException {
    boolean listed = sections().stream().anyMatch(it -> it.contains("=\"" + name + "\""));
    return new OutputFile(folder.resolve(name), KIND, listed ? signature : OutputFile.NO_SIGNATURE);
  }

  /** The page's figures as they are now, one a line. Another run may have added some. */
  private List<String> sections() throws IOException {
    return Files.isRegularFile(index.path())
        ? new String(Files.readAllBytes(index.path()), UTF_8)
            .lines()
            .filter(line -> line.startsWith("<section "))
            .toList()
        : List.of();
  }

  private void writeIndex(Exhibit<?> exhibit, Shown shown, List<String> tables) throws IOException {
    StringJoiner links = new StringJoiner(", ");
    tables.forEach(table -> links.add(link(table)));
    links.add(link(exhibit.name() + ".svg"));
    String start = "<section id=\"" + exhibit.name() + "\">";
    String section =
        start
            + "<h2>%s</h2><img src=\"%s.png\" alt=\"%s\"><p>%s</p>"
                .formatted(
                    exhibit.title(),
                    exhibit.name(),
                    exhibit.title(),
                    shown.caption().replace("+-", "±"))
            + "<p>Largest deviation: <b>%s standard errors</b>. Files: %s. Made by <code>%s</code>.</p></section>"
                .formatted(Text.decimals(shown.deviation(), 1), links, command);
    List<String> sections = new ArrayList<>(sections());
    sections.replaceAll(old -> old.startsWith(start) ? section : old);
    if (!sections.contains(section)) {
      sections.add(section);
    }
    String page = HEAD + String.join("\n", sections) + "\n</html>\n";
    index.write(out -> out.write(page.getBytes(UTF_8)));
  }

  private static String link(String name) {
    return "<a href=\"" + name + "\">" + name + "</a>";
  }
}
