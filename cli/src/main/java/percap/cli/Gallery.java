package percap.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import percap.cli.Exhibit.Shown;
import percap.ensemble.BadParameter;
import percap.io.AtomicFile;

/**
 * The {@code index.html} of reproduced figures. It keeps the figures of earlier runs that are not
 * made again. None of its text comes from the user.
 */
final class Gallery {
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

  private final Path file;
  private final String command;

  /** One line each. */
  private final List<String> sections = new ArrayList<>();

  Gallery(Path folder, String command) throws IOException {
    this.file = folder.resolve("index.html");
    this.command = command;
    if (Files.exists(file)) {
      String old = new String(Files.readAllBytes(file), UTF_8);
      if (!old.contains(MARK)) {
        throw new BadParameter(
            "out", "holds an index.html that percap did not write; name another folder");
      }
      old.lines().filter(line -> line.startsWith("<section ")).forEach(sections::add);
    }
  }

  /** Adds or replaces a figure, and writes the page. */
  void add(Exhibit<?> exhibit, Shown shown, List<String> tables) throws IOException {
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
    sections.replaceAll(old -> old.startsWith(start) ? section : old);
    if (!sections.contains(section)) {
      sections.add(section);
    }
    String page = HEAD + String.join("\n", sections) + "\n</html>\n";
    AtomicFile.write(file, out -> out.write(page.getBytes(UTF_8)));
  }

  private static String link(String name) {
    return "<a href=\"" + name + "\">" + name + "</a>";
  }
}
