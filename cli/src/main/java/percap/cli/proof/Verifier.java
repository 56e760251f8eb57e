package percap.cli.proof;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.SequencedMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.stream.DoubleStream;
import percap.capacity.Capacity;
import percap.ensemble.Arguments;
import percap.ensemble.BadParameter;
import percap.ensemble.Inputs;
import percap.ensemble.Realisation;
import percap.internal.matrix.PatternMatrix;
import percap.internal.options.Catalogue;
import percap.internal.weights.WeightKind;
import percap.internal.work.Memory;
import percap.io.BadFile;
import percap.io.proof.ProofFile;
import percap.io.proof.ProofName;
import percap.proof.Problem;
import percap.proof.ProofChecker;
import percap.proof.Verdict.NotSeparable;
import percap.proof.Verdict.Separable;
import percap.solver.Threshold;

/** Checks files of proofs. Threads may share it, and wait for each other if memory is short. */
final class Verifier {
  /** Weights meet a prefix this many times shorter first, so a false count draws little. */
  private static final int SHORTER = 64;

  /** So many entries of patterns are drawn in a moment. */
  private static final double FEW_ENTRIES = 1 << 20;

  /** What the checker holds for each pattern and each input, beside the patterns. */
  private static final int VECTOR_BYTES = 64;

  sealed interface Finding {}

  /**
   * @param enumerated whether the high end has no proof, since only an enumeration shows it
   */
  record Verified(
      SequencedMap<String, Object> experiment,
      ProofName name,
      int low,
      OptionalInt high,
      boolean enumerated)
      implements Finding {}

  record Failed(Path file, String reason) implements Finding {}

  /** A file that has neither the name nor the content of a proof. */
  record Unrelated(Path file) implements Finding {}

  /** {@code options} are as really used, after any rounding. */
  private record Model(
      SequencedMap<String, Object> options,
      Capacity experiment,
      Realisation realisation,
      WeightKind weights) {
    static Model of(SequencedMap<String, Object> options) {
      Capacity experiment = Capacity.read(Arguments.of(options));
      for (String option : options.keySet()) {
        if (!experiment.describe().containsKey(option)) {
          throw new BadParameter(option, "is not an option of this experiment");
        }
      }
      Realisation realisation = experiment.ensemble().at(experiment.dimension());
      SequencedMap<String, Object> used = new LinkedHashMap<>(options);
      used.putAll(Catalogue.describe(realisation.ensemble()));
      return new Model(used, experiment, realisation, WeightKind.of(experiment.weights()));
    }

    Problem problem(int instance, int count) {
      return experiment.problem(instance, count);
    }

    long patterns(int count) {
      return (long) count * realisation.ensemble().unit().patterns();
    }

    long bytes(int count) {
      int dimension = experiment.dimension();
      boolean binary = realisation.ensemble().inputs() == Inputs.BINARY;
      return PatternMatrix.bytes(patterns(count), dimension, binary)
          + VECTOR_BYTES * (patterns(count) + dimension);
    }
  }

  /** By the text that describes them. */
  private final Map<String, Model> models = new ConcurrentHashMap<>();

  private final Semaphore megabytes = new Semaphore(megabytes(Memory.budget()), true);

  Finding check(Path file) {
    ProofFile proofs;
    try {
      proofs = ProofFile.read(file);
    } catch (BadFile e) {
      return ProofName.of(file).isPresent()
          ? new Failed(file, e.problem(file))
          : new Unrelated(file);
    }
    try {
      Model model = models.computeIfAbsent(proofs.experiment(), _ -> Model.of(proofs.options()));
      Threshold claim = proofs.claim();
      Optional<String> fault = misfit(proofs, model).or(() -> disproof(proofs, model));
      if (fault.isPresent()) {
        return new Failed(file, fault.get());
      }
      proofs.requireUnchanged(file);
      boolean enumerated = claim.high().isPresent() && claim.highProof().isEmpty();
      return new Verified(model.options, proofs.name(), claim.low(), claim.high(), enumerated);
    } catch (BadParameter e) {
      String cause = String.valueOf(e.getMessage());
      return new Failed(file, "its patterns cannot be drawn: " + BadFile.printable(cause));
    } catch (BadFile e) {
      return new Failed(file, e.problem(file));
    }
  }

  /** What is wrong that shows without drawing a pattern. */
  private static Optional<String> misfit(ProofFile proofs, Model model) {
    Threshold claim = proofs.claim();
    double[] weights = claim.lowProof().map(Separable::weights).orElse(new double[0]);
    double[] multipliers = claim.highProof().map(NotSeparable::multipliers).orElse(new double[0]);
    int dimension = claim.low() > 0 ? model.experiment.dimension() : 0;
    long patterns = model.patterns(claim.high().orElse(0));
    long bytes = model.bytes(claim.high().orElse(claim.low()));
    String fault;
    if (claim.high().orElse(Integer.MAX_VALUE) <= claim.low()) {
      fault = "high is %d, and not above low, %d".formatted(claim.high().getAsInt(), claim.low());
    } else if (weights.length != dimension || claim.lowProof().isPresent() != (dimension > 0)) {
      fault =
          "it has %d weights, where low %d needs %d"
              .formatted(weights.length, claim.low(), dimension);
    } else if (multipliers.length != patterns
        && !(multipliers.length == 0 && model.weights.isExhaustive())) {
      fault =
          "it has %d multipliers, where high %d needs %d"
              .formatted(multipliers.length, claim.high().orElse(-1), patterns);
    } else if (multipliers.length > 0
        && !(DoubleStream.of(multipliers).min().orElseThrow() >= 0
            && DoubleStream.of(multipliers).sum() > 0)) {
      fault = "its multipliers must be 0 or more, and not all 0";
    } else if (proofs.hasBias() != model.realisation.ensemble().learnsBias()) {
      fault =
          proofs.hasBias()
              ? "it has a bias, which its ensemble does not learn"
              : "it has no array 'bias'";
    } else if (bytes > Memory.budget()) {
      fault =
          "it was not checked, since its patterns would need %s of memory, and %s may be used"
              .formatted(Memory.show(bytes), Memory.show(Memory.budget()));
    } else {
      return Optional.empty();
    }
    return Optional.of(fault);
  }

  private Optional<String> disproof(ProofFile proofs, Model model) {
    Threshold claim = proofs.claim();
    int instance = proofs.name().instance();
    int count = claim.high().orElse(claim.low());
    if (count == 0) {
      return Optional.empty();
    }
    int permits = megabytes(model.bytes(count));
    megabytes.acquireUninterruptibly(permits);
    try {
      String unit = model.realisation.ensemble().unit().toString();
      Optional<Separable> weights = claim.lowProof();
      String unstored =
          "its weights are not %s weights that store the first %d %s"
              .formatted(model.weights.domain(), claim.low(), unit);
      if (weights.isPresent() && !storeStart(weights.get(), model, instance, claim.low())) {
        return Optional.of(unstored);
      }
      Problem problem = model.problem(instance, count);
      if (weights.isPresent()
          && !ProofChecker.proves(
              weights.get(), problem.prefix((int) model.patterns(claim.low())))) {
        return Optional.of(unstored);
      }
      if (claim.highProof().isPresent()) {
        return Optional.of("its multipliers do not refute the first %d %s".formatted(count, unit))
            .filter(_ -> !ProofChecker.proves(claim.highProof().get(), problem));
      }
      return weights
          .filter(proof -> claim.high().isPresent() && ProofChecker.proves(proof, problem))
          .map(_ -> "high is %d, but its own weights store so many %s".formatted(count, unit));
    } finally {
      megabytes.release(permits);
    }
  }

  /** Whether the weights store a small part of so many units, if drawing them all takes long. */
  private static boolean storeStart(Separable weights, Model model, int instance, int count) {
    int start = count / SHORTER;
    return start == 0
        || (double) model.patterns(count) * model.experiment.dimension() <= FEW_ENTRIES
        || (storeStart(weights, model, instance, start)
            && ProofChecker.proves(weights, model.problem(instance, start)));
  }

  private static int megabytes(long bytes) {
    return (int) (bytes >> 20);
  }
}
