package percap.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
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
  void givesTheVolumeBesideTheReach() {
    JsonNode result = one("distance --d-in 0.1 --d-out 0.25 --alpha 0.8");
    assertThat(result.get("q").asDouble()).isCloseTo(0.757349891705303, within(1e-9));
    assertThat(result.get("entropy").asDouble()).isCloseTo(-1.38830606859043, within(1e-9));
    assertThat(result.get("omega").asDouble()).isCloseTo(0.741240249682149, within(1e-9));
    assertThat(result.propertyNames()).contains("alpha_c", "d_in_critical", "d_out_range");
    assertThat(one("distance --d-in 0.1 --alpha 0.8").propertyNames())
        .doesNotContain("d_out", "entropy");
    assertThat(one("pairs --mix 0.5=0.3,-0.2=0.7 --alpha 1").propertyNames())
        .contains("q", "entropy")
        .doesNotContain("omega");
  }

  @Test
  void saysWhenALoadHasNoSolutions() {
    JsonNode result = one("distance --d-in 0.5 --d-out 0 --alpha 1");
    assertThat(List.of(result.get("q"), result.get("entropy"), result.get("omega")))
        .allMatch(JsonNode::isNull);
    assertThat(result.get("notes").toString()).contains("above the capacity", "omega is infinite");
    assertThat(one("distance --d-in 0.5 --d-out 0 --alpha 2").get("notes").toString())
        .contains("omega is undefined");
    assertThat(one("biased --alpha 1").get("notes").toString()).contains("no theory");
  }

  @Test
  void binaryWeightsGetNoSphericalAnswers() {
    JsonNode result = one("distance --d-in 0.1 --d-out 0 --weights binary --alpha 0.5");
    assertThat(result.get("alpha_c").asDouble()).isCloseTo(0.611984091200546, within(1e-9));
    assertThat(result.get("alpha_rs").asDouble()).isCloseTo(0.90322102525885, within(1e-9));
    assertThat(result.get("alpha_at").asDouble()).isCloseTo(0.733755877687365, within(1e-9));
    assertThat(result.get("entropy").asDouble()).isPositive();
    assertThat(result.get("notes").toString()).contains("overestimate");
    assertThat(result.propertyNames()).noneMatch(key -> key.endsWith("_range"));
    assertThat(one("independent --weights binary -n 21").get("threshold_mean").isNull()).isTrue();
    assertThat(one("sequence --weights binary").get("alpha_c").isNull()).isTrue();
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
