package percap.workload;

import java.util.Arrays;
import percap.ensemble.Ensemble;
import percap.ensemble.Inputs;
import percap.patterns.Patterns;

/** Independent patterns, drawn before anything is timed. The numbers wrap around. */
final class Instances {
  static final int KEPT = 8;

  private final Patterns[] drawn = new Patterns[KEPT];

  Instances(String inputs, int n, int count) {
    Arrays.setAll(drawn, i -> ensemble(inputs).at(n).draw(Workload.SEED, i, count));
  }

  static Ensemble ensemble(String inputs) {
    return Ensemble.independent().withInputs(Inputs.valueOf(inputs));
  }

  Patterns get(int instance) {
    return drawn[instance % KEPT];
  }
}
