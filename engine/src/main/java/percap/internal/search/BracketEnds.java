package percap.internal.search;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import percap.internal.linear.UncheckedVerdict;
import percap.proof.Problem;
import percap.proof.ProofChecker;
import percap.proof.Verdict.NotSeparable;
import percap.proof.Verdict.Separable;
import percap.proof.Verdict.Undecided;

/** The latest finding on each side of a threshold. Counts are in groups. */
final class BracketEnds {
  final int group;

  /** How many groups the problem has. */
  final int groups;

  private final Problem problem;
  private @Nullable UncheckedVerdict separable;
  private @Nullable UncheckedVerdict notSeparable;
  private boolean undecided;

  BracketEnds(Problem problem, int group) {
    this.problem = problem;
    this.group = group;
    groups = problem.count() / group;
  }

  void add(UncheckedVerdict finding) {
    switch (finding.verdict()) {
      case Separable _ -> separable = finding;
      case NotSeparable _ -> notSeparable = finding;
      case Undecided _ -> undecided = true;
    }
  }

  void giveUp() {
    undecided = true;
  }

  int low() {
    return separable == null ? 0 : separable.count() / group;
  }

  int high() {
    return notSeparable == null ? Integer.MAX_VALUE : Math.ceilDiv(notSeparable.count(), group);
  }

  /** Whether searching on could bring the ends to within this width. */
  boolean areOpen(int width) {
    return !undecided && high() - low() > width && low() < groups;
  }

  /** Whether the search ended at a count for which it found neither proof. */
  boolean isUndecided() {
    return undecided;
  }

  /** Drops whatever the checker does not accept. */
  void check() {
    if (notSeparable != null && !isProved(padded(Math.min(closingCount(), groups)))) {
      notSeparable = null;
      undecided = true;
    }
    if (separable != null && !isProved(separable)) {
      separable = null;
      undecided = true;
    }
  }

  /** The ends with their proofs, once those have been checked. */
  ProvedBracket threshold(long iterations) {
    boolean closed = notSeparable != null;
    return new ProvedBracket(
        low(),
        closed ? OptionalInt.of(closingCount()) : OptionalInt.empty(),
        undecided,
        iterations,
        Optional.ofNullable(low() > 0 ? separable : null).map(it -> (Separable) it.verdict()),
        closed ? Optional.of((NotSeparable) padded(closingCount()).verdict()) : Optional.empty());
  }

  List<UncheckedVerdict> findings() {
    return Stream.of(separable, notSeparable).filter(Objects::nonNull).toList();
  }

  /** Within the tolerance for ties both proofs can hold. Weights prove their claim outright. */
  private int closingCount() {
    return Math.max(high(), low() + 1);
  }

  /** The multipliers, with zeros for the further patterns of so many groups. */
  private UncheckedVerdict padded(int count) {
    UncheckedVerdict found = Objects.requireNonNull(notSeparable);
    if (found.count() == count * group) {
      return found;
    }
    NotSeparable proof = (NotSeparable) found.verdict();
    return new UncheckedVerdict(
        new NotSeparable(Arrays.copyOf(proof.multipliers(), count * group)), count * group);
  }

  private boolean isProved(UncheckedVerdict finding) {
    return ProofChecker.proves(finding.verdict(), problem.prefix(finding.count()));
  }
}
