package percap.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import percap.internal.options.Catalogue;
import percap.io.proof.ProofFile;
import percap.proof.Verdict.NotSeparable;
import percap.proof.Verdict.Separable;
import percap.solver.Threshold;
import tools.jackson.databind.JsonNode;

class VerifyCommandTest {
  private static final List<String> ENSEMBLES =
      List.of(
          "independent",
          "distance --d-in 0.13 --d-out 0.5",
          "pairs --mix 0.9=0.3,-0.7=0.7",
          "pairs --overlap 0.33 --inputs binary",
          "tuples --size 3 --c 1",
          "tuples --overlap-matrix 1,0.3;0.3,1",
          "biased --input-bias 0.3 --label-bias 0.4",
          "sequence");

  private static final String BIASED = "biased --input-bias 0.3 --label-bias 0.4 -n 20";

  @TempDir Path folder;

  static Stream<String> experiments() {
    return ENSEMBLES.stream()
        .flatMap(ensemble ->
            Stream.of(
                    " -n 21",
                    " -n 21 --kappa 0.4 --seed -9007199254740993",
                    " -n 300 --resolution 0.06")
                .map(options -> ensemble + options));
  }

  @Test
  void everyEnsembleIsTested() {
    assertThat(Catalogue.ENTRIES)
        .allMatch(entry -> ENSEMBLES.stream().anyMatch(line -> line.startsWith(entry.name())));
  }

  @ParameterizedTest
  @MethodSource("experiments")
  void provesTheBracketsOfCapacity(String experiment) {
    JsonNode measured = prove(experiment);
    JsonNode result = Run.json("verify " + folder).getFirst();
    assertThat(result.get("verified").asInt()).isEqualTo(3);
    assertThat(result.get("failed").asInt()).isZero();
    assertThat(result.get("unchecked").asInt()).isZero();
    for (String option : List.of("d_in", "mix", "overlap", "n", "kappa", "seed")) {
      assertThat(result.get("points").get(0).get(option)).isEqualTo(measured.get(option));
    }
    assertThat(result.get("points").get(0).get("brackets")).isEqualTo(measured.get("brackets"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        BIASED,
        "distance --d-in 0.2 --d-out 0 -n 20 --kappa 0.2",
        "independent -n 300 --resolution 0.06",
        "independent -n 15 --weights binary"
      })
  void rejectsEveryChange(String experiment) throws IOException {
    prove(experiment);
    ProofFile proofs = ProofFile.read(file());
    Threshold claim = proofs.claim();
    int low = claim.low();
    int high = claim.high().orElseThrow();
    Stream<Threshold> counts =
        Stream.of(-1, 1)
            .flatMap(
                step -> Stream.of(with(claim, low + step, high), with(claim, low, high + step)));
    Stream<Threshold> vectors =
        Stream.of(
            weights(claim, VerifyCommandTest::nudged),
            multipliers(claim, VerifyCommandTest::nudged));
    for (Threshold changed :
        Stream.concat(counts, vectors).filter(it -> !it.equals(claim)).toList()) {
      save(
          new ProofFile(
              proofs.experiment(), proofs.name(), changed, proofs.hasBias(), proofs.checksum()));
      assertThat(reason()).as("%s", changed).isNotEmpty();
    }
  }

  @Test
  void rejectsFalseClaimsWhoseChecksumIsRight() throws IOException {
    prove(BIASED);
    ProofFile proofs = ProofFile.read(file());
    Threshold claim = proofs.claim();
    int low = claim.low();
    assertThat(forged(proofs, weights(claim, w -> Arrays.stream(w).map(x -> -x).toArray())))
        .contains("weights that store the first " + low);
    assertThat(forged(proofs, weights(claim, w -> Arrays.copyOf(w, 21)))).contains("21 weights");
    assertThat(forged(proofs, multipliers(claim, l -> Arrays.stream(l).map(Math::sqrt).toArray())))
        .contains("do not refute");
    assertThat(forged(proofs, multipliers(claim, l -> new double[l.length]))).contains("not all 0");
    assertThat(forged(proofs, multipliers(claim, _ -> new double[0]))).contains("0 multipliers");
    assertThat(forged(proofs, with(claim, low, low))).contains("not above low");
    assertThat(
            forged(
                proofs, multipliers(with(claim, low + 1, low + 2), l -> Arrays.copyOf(l, low + 2))))
        .contains("weights that store the first " + (low + 1));
    assertThat(forged(proofs, multipliers(with(claim, low - 1, low), l -> Arrays.copyOf(l, low))))
        .contains("do not refute the first " + low);
    save(
        ProofFile.of(
            proofs.experiment().replace("\"seed\":1", "\"seed\":2"), proofs.name(), claim, true));
    assertThat(reason()).contains("weights that store");
  }

  @Test
  void binaryWeightsProveOnlyTheLowEnd() throws IOException {
    prove("distance --d-in 0.2 --d-out 0 -n 15 --weights binary");
    JsonNode result = Run.json("verify " + folder).getFirst();
    assertThat(result.get("verified").asInt()).isEqualTo(3);
    assertThat(result.get("unchecked").asInt()).isEqualTo(3);
    assertThat(Run.ok("verify " + folder)).contains("the high end was not checked in 3 files");
    ProofFile proofs = ProofFile.read(file());
    Threshold claim = proofs.claim();
    assertThat(forged(proofs, weights(claim, VerifyCommandTest::nudged)))
        .contains("not binary weights");
    assertThat(forged(proofs, with(claim, claim.low() - 1, claim.low())))
        .contains("its own weights");
  }

  @ParameterizedTest
  @ValueSource(strings = {"--max-load 0.5", "--kappa 50"})
  void aBracketMayLackAnEnd(String option) {
    JsonNode measured = prove("independent -n 40 " + option);
    assertThat(measured.get("brackets").get(0).toString()).isIn("[20,null]", "[0,1]");
    JsonNode result = Run.json("verify " + folder).getFirst();
    assertThat(result.get("points").get(0).get("brackets")).isEqualTo(measured.get("brackets"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "format",
        "experiment",
        "point",
        "instance",
        "low",
        "weights",
        "bias",
        "high",
        "multipliers",
        "checksum"
      })
  void rejectsARemovedArray(String name) throws IOException {
    prove(BIASED);
    try (FileSystem zip = FileSystems.newFileSystem(file())) {
      Files.delete(zip.getPath(name + ".npy"));
    }
    assertThat(reason()).isEqualTo("it has no array '" + name + "'");
  }

  @ParameterizedTest
  @ValueSource(strings = {"point-0-instance-7.npz", "point-1-instance-1.npz", "mine.npz"})
  void rejectsARenamedFile(String name) throws IOException {
    prove(BIASED);
    Files.move(file(), folder.resolve(name));
    assertThat(reason()).contains("renamed", "point-0-instance-1.npz");
  }

  @Test
  void damageFailsOrLeavesTheContentAsItWas() throws IOException {
    prove(BIASED);
    ProofFile proofs = ProofFile.read(file());
    byte[] whole = Files.readAllBytes(file());
    for (int at = 0; at < whole.length; at += 61) {
      Files.write(file(), Arrays.copyOf(whole, at));
      assertThat(reason()).isNotEmpty();
      byte[] flipped = whole.clone();
      flipped[at] ^= 0x40;
      Files.write(file(), flipped);
      Run run = Run.of("verify " + folder);
      assertThat(run.status() == 3 || ProofFile.read(file()).equals(proofs))
          .as("byte %d", at)
          .isTrue();
      assertThat(run.err()).isEmpty();
    }
  }

  @Test
  void hugeClaimsAreRefusedBeforeTheyAreDrawn() throws IOException {
    prove("independent -n 20");
    ProofFile proofs = ProofFile.read(file());
    Threshold open = multipliers(with(proofs.claim(), 2_000_000, -1), _ -> new double[0]);
    assertThat(forged(proofs, open)).contains("weights that store the first 2000000");
    assertThat(forged(proofs, with(open, Integer.MAX_VALUE, -1))).contains("array 'low' is");
    Threshold wide = weights(with(open, 100_000_000, -1), w -> Arrays.copyOf(w, 1_000_000));
    save(
        ProofFile.of(proofs.experiment().replace(":20,", ":1000000,"), proofs.name(), wide, false));
    assertThat(reason()).contains("of memory");
    save(ProofFile.of(proofs.experiment().replace(":20,", ":1e30,"), proofs.name(), open, false));
    assertThat(reason()).contains("cannot be drawn");
  }

  @Test
  void anOptionThatWouldBeIgnoredFails() throws IOException {
    prove(BIASED);
    ProofFile proofs = ProofFile.read(file());
    String experiment = proofs.experiment().replace("{", "{\"margin\":2,");
    save(ProofFile.of(experiment, proofs.name(), proofs.claim(), true));
    assertThat(reason()).contains("margin is not an option");
  }

  @Test
  void shardsAndAResumedRunFillOneFolder(@TempDir Path runs) throws IOException {
    String sweep = "capacity independent -n 10,14 --instances 6 --proofs " + folder;
    Run.ok(sweep + " --shard 1/2 --out " + runs.resolve("1"));
    Run.ok(sweep + " --shard 0/2 --out " + runs.resolve("0"));
    Files.delete(file());
    Files.delete(folder.resolve("point-1-instance-4.npz"));
    Run.ok(sweep + " --shard 1/2 --out " + runs.resolve("1"));
    Run.ok(sweep + " --shard 0/2 --out " + runs.resolve("0"));
    Run.refused(sweep + " --seed 2", "another experiment");
    assertThat(Run.json("verify " + folder).getFirst().get("points").findValues("brackets"))
        .isEqualTo(Run.json(sweep).stream().map(row -> row.get("brackets")).toList());
  }

  @Test
  void failuresAreNamedInEveryFormat() throws IOException {
    prove(BIASED);
    Files.writeString(file(), "mine");
    for (String format : List.of("", " --csv", " --json --threads 1")) {
      Run run = Run.of("verify " + folder + format);
      assertThat(run.status()).isEqualTo(3);
      assertThat(run.out()).contains(file().toString(), "damaged");
    }
    assertThat(Run.of("verify " + folder + " --progress").err()).contains("0 of 3 files");
  }

  @Test
  void aFolderWithoutProofsIsBadInput() throws IOException {
    Run.refused("verify " + folder, "no files named point-P-instance-I.npz");
    Run.refused("verify " + folder.resolve("absent"), "no such folder");
    Files.writeString(folder.resolve("data.npz"), "mine");
    Run.refused("verify " + folder, "no files named");
    Run.refused("verify " + folder.resolve("data.npz"), "not a folder");
    prove(BIASED);
    assertThat(Run.ok("verify " + folder)).contains("skipped 1 file", "data.npz");
  }

  /** Writes the proofs of three instances, and returns the result of capacity. */
  private JsonNode prove(String experiment) {
    return Run.parse(
        Run.of("capacity " + experiment + " --instances 3 --json --proofs " + folder).out());
  }

  /** Why the one file that must fail does so. */
  private String reason() {
    Run run = Run.of("verify " + folder + " --json");
    assertThat(run.status()).as(run.err()).isEqualTo(3);
    JsonNode result = Run.parse(run.out());
    assertThat(result.get("verified").asInt()).isEqualTo(2);
    assertThat(result.get("failed").asInt()).isEqualTo(1);
    return result.get("failures").get(0).get("reason").asString();
  }

  private String forged(ProofFile proofs, Threshold claim) throws IOException {
    save(ProofFile.of(proofs.experiment(), proofs.name(), claim, proofs.hasBias()));
    return reason();
  }

  private void save(ProofFile proofs) throws IOException {
    try (OutputStream out = Files.newOutputStream(file())) {
      proofs.write(out);
    }
  }

  private Path file() {
    return folder.resolve("point-0-instance-1.npz");
  }

  private static double[] nudged(double[] values) {
    values[0] = Math.nextUp(values[0]);
    return values;
  }

  private static Threshold with(Threshold claim, int low, int high) {
    OptionalInt end = high < 0 ? OptionalInt.empty() : OptionalInt.of(high);
    return new Threshold(low, end, false, 0, claim.lowProof(), claim.highProof());
  }

  private static Threshold weights(Threshold claim, UnaryOperator<double[]> change) {
    Optional<Separable> changed =
        claim.lowProof().map(proof -> new Separable(change.apply(proof.weights()), proof.bias()));
    return new Threshold(claim.low(), claim.high(), false, 0, changed, claim.highProof());
  }

  private static Threshold multipliers(Threshold claim, UnaryOperator<double[]> change) {
    Optional<NotSeparable> changed =
        claim.highProof().map(proof -> new NotSeparable(change.apply(proof.multipliers())));
    return new Threshold(claim.low(), claim.high(), false, 0, claim.lowProof(), changed);
  }
}
