package percap.cli.proof;

import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import percap.cli.output.Row;
import percap.cli.output.Text;
import percap.cli.proof.Verifier.Failed;
import percap.cli.proof.Verifier.Finding;
import percap.cli.proof.Verifier.Unrelated;
import percap.cli.proof.Verifier.Verified;
import percap.io.BadFile;

/** What {@code verify} found, with the verified files grouped by their experiments. */
final class VerifyReport {
  private record Point(int number, SequencedMap<String, Object> experiment) {}

  private final Map<Point, List<Verified>> points = new LinkedHashMap<>();
  private final List<Verified> verified = new ArrayList<>();
  private final List<Failed> failures = new ArrayList<>();
  private final List<Path> unrelated = new ArrayList<>();

  void add(Finding finding) {
    switch (finding) {
      case Verified file -> {
        verified.add(file);
        Point point = new Point(file.name().point(), file.experiment());
        points.computeIfAbsent(point, _ -> new ArrayList<>()).add(file);
      }
      case Failed failure -> failures.add(failure);
      case Unrelated(Path file) -> unrelated.add(file);
    }
  }

  boolean isEmpty() {
    return verified.isEmpty() && failures.isEmpty();
  }

  boolean hasFailures() {
    return !failures.isEmpty();
  }

  /** A {@code table} has no column for the list of failures, so there they are among the notes. */
  Row row(boolean table) {
    List<String> notes = notes();
    if (table) {
      failures.forEach(failure -> notes.add(describe(failure)));
    }
    return new Row()
        .put("verified", verified.size())
        .put("failed", failures.size())
        .put("unchecked", enumerated())
        .put("points", points.entrySet().stream().map(VerifyReport::row).toList())
        .put(
            "failures",
            failures.stream()
                .map(it -> new Row().put("file", it.file().toString()).put("reason", it.reason()))
                .toList())
        .put("notes", notes);
  }

  void print(PrintWriter out) {
    points.forEach((point, files) ->
        Text.line(
            out,
            "point " + point.number,
            BadFile.printable(Text.heading("capacity", point.experiment, List.of("method")))
                + "; "
                + counted(files.size(), "instance")));
    Text.line(out, "verified", String.valueOf(verified.size()));
    Text.line(out, "failed", String.valueOf(failures.size()));
    failures.forEach(failure -> Text.line(out, "", describe(failure)));
    Text.notes(out, notes());
  }

  private static Row row(Map.Entry<Point, List<Verified>> point) {
    List<Verified> files = point.getValue();
    return new Row()
        .put("point", point.getKey().number)
        .putOptions(point.getKey().experiment)
        .put("verified", files.size())
        .put("instances", files.stream().map(file -> file.name().instance()).toList())
        .put(
            "brackets",
            files.stream()
                .map(it ->
                    Arrays.asList(it.low(), it.high().isPresent() ? it.high().getAsInt() : null))
                .toList());
  }

  private List<String> notes() {
    List<String> notes = new ArrayList<>();
    if (enumerated() > 0) {
      notes.add(
          "the high end was not checked in %s: that no binary weights exist was found by enumeration, which leaves no certificate"
              .formatted(counted(enumerated(), "file")));
    }
    long open = verified.stream().filter(file -> file.high().isEmpty()).count();
    if (open > 0) {
      notes.add(
          "the bracket is open in %s, so only the low end is proved"
              .formatted(counted(open, "file")));
    }
    if (!unrelated.isEmpty()) {
      notes.add(
          "skipped %s with neither the name nor the content of a proof, such as %s"
              .formatted(
                  counted(unrelated.size(), "file"),
                  BadFile.printable(unrelated.getFirst().toString())));
    }
    return notes;
  }

  private long enumerated() {
    return verified.stream().filter(Verified::enumerated).count();
  }

  private static String describe(Failed failure) {
    return BadFile.printable(failure.file() + ": " + failure.reason());
  }

  private static String counted(long count, String thing) {
    return count + " " + thing + (count == 1 ? "" : "s");
  }
}
