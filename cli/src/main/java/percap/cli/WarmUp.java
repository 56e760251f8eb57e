package percap.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;

/**
 * Runs the usual commands on tiny inputs, so that the JVM can archive the classes that they load.
 */
public final class WarmUp {
  private WarmUp() {}

  /** Takes a folder in which to leave a small file. */
  public static void main(String[] args) {
    String file = Path.of(args[0], "rehearsal.csv").toString();
    PrintWriter out = new PrintWriter(Writer.nullWriter());
    PrintWriter err = new PrintWriter(System.err, true, UTF_8);
    for (String line :
        List.of(
            "theory distance --d-in 0.1 --d-out 0 --alpha 0.5",
            "capacity distance --d-in 0.1 --d-out 0 -n 130 --instances 3",
            "capacity independent --inputs gaussian -n 20 --instances 3 --json",
            "capacity independent --inputs gaussian -n 400 --instances 1",
            "generate independent --inputs gaussian -n 20 --count 20 -o FILE",
            "separable FILE --margin",
            "manifolds FILE --trials 3")) {
      String[] words = line.split(" ", -1);
      Arrays.setAll(words, k -> words[k].equals("FILE") ? file : words[k]);
      Main.run(words, out, err);
    }
    System.exit(0);
  }
}
