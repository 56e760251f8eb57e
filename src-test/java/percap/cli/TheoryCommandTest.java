package percap.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class TheoryCommandTest {
  @Test
  void givesTheCapacityWithItsUnit() {
    JsonNode result = one("distance --d-in 0.1 --d-out 0");
    assertThat(result.get("alpha_c").asDouble()).isCloseTo(1.41877626876052, within(1e-12));
    assertThat(result.get("unit").asString()).isEqualTo("pairs");
  }

  @Test
  void countsAreInTheEnsemblesUnitAndBinaryLawsAreMarked() {
    JsonNode result = one("distance --d-in 0.1 --d-out 0 -n 200 --count 284");
    assertThat(result.get("p_separable").asDouble()).isCloseTo(0.495073144280051, within(1e-11));
    assertThat(result.get("notes").toString()).contains("approximation");
    assertThat(one("pairs --overlap 0.8 -n 200 --count 568").get("notes")).isEmpty();
  }

  @Test
  void invertsBorra() {
    assertThat(one("distance --alpha 1.1731355951227 --d-out 0.25").get("d_in_critical").asDouble())
        .isCloseTo(0.1, within(1e-9));
    JsonNode range = one("distance --alpha 1.1731355951227 --d-in 0.9").get("d_out_range");
    assertThat(range.get(0).asDouble()).isCloseTo(0.75, within(1e-9));
    assertThat(range.get(1).asDouble()).isEqualTo(1);
    assertThat(one("distance --alpha 3 --d-in 0.1").get("d_out_range").isNull()).isTrue();
  }

  @Test
  void saysWhereThereIsNoTheoryOrAJump() {
    assertThat(one("sequence").get("alpha_c").isNull()).isTrue();
    assertThat(one("pairs --overlap -1").get("alpha_c_limit").asDouble())
        .isCloseTo(4.0 / 3, within(1e-15));
  }

  @Test
  void textInATableCannotBecomeAFormula() {
    assertThat(Run.ok("theory pairs --mix -0.5=0.5,0.5=0.5 --csv"))
        .contains("\"'-0.5=0.5,0.5=0.5\"");
  }

  private static JsonNode one(String arguments) {
    return Run.json("theory " + arguments).getFirst();
  }
}
