package percap.io.proof;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import percap.capacity.Capacity;
import percap.capacity.CapacityStudy;
import percap.ensemble.Arguments;
import percap.ensemble.Realisation;
import percap.internal.weights.SearchPlan;
import percap.internal.weights.WeightKind;
import percap.internal.work.SearchMonitor;
import percap.proof.Problem;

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
    int n = asked.dimension();
    Realisation drawn = asked.ensemble().at(n);
    double load =
        asked.weights().capacity(drawn.ensemble(), asked.kappa()).map(it -> it.value()).orElse(2.0);
    SearchPlan plan =
        new SearchPlan(
            drawn.ensemble().unit().patterns(),
            Math.max(1, (int) (given.number("resolution", 0) * n + 1e-9)),
            (int) (given.number("max-load", 16) * n),
            (int) Math.max(1, Math.round(load * n)));
    ProofFolder proofs = ProofFolder.open(folder, List.of(new CapacityStudy(asked).describe()));
    for (int i = 0; i < instances; i++) {
      int instance = i;
      proofs.write(
          0,
          i,
          WeightKind.of(asked.weights())
              .threshold(
                  count ->
                      Problem.of(drawn.draw(asked.seed(), instance, count))
                          .withKappa(asked.kappa())
                          .withBias(drawn.ensemble().learnsBias()),
                  plan,
                  SearchMonitor.unwatched()));
    }
  }
}
