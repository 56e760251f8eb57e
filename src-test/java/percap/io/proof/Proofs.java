package percap.io.proof;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import percap.capacity.Capacity;
import percap.ensemble.Arguments;
import percap.internal.study.Study;

/** Fills a folder with the proofs of an experiment's first instances. */
public final class Proofs {
  private Proofs() {}

  public static void write(Path folder, String line, int instances) {
    String[] words = line.split(" ", -1);
    Map<String, String> values = new HashMap<>(Map.of("ensemble", words[0]));
    for (int k = 1; k < words.length; k += 2) {
      values.put(words[k].replaceFirst("^-+", ""), words[k + 1]);
    }
    Arguments given = new Arguments(values);
    Capacity asked = Capacity.read(given);
    ProofFolder proofs = ProofFolder.open(folder, List.of(Study.of(asked).describe()));
    for (int instance = 0; instance < instances; instance++) {
      proofs.write(0, instance, asked.threshold(instance));
    }
  }
}
