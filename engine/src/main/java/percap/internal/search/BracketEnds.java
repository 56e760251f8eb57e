package percap.internal.search;

import java.util.List;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import percap.internal.linear.UncheckedVerdict;
import percap.patterns.AffinePatterns;
import percap.proof.Problem;
import percap.proof.ProofChecker;
import percap.proof.Verdict.NotSeparable;
import percap.proof.Verdict.Separable;
import percap.proof.Verdict.Undecided;
import percap.solver.Threshold;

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

  /** Drops whatever the checker does not accept. */
  Threshold checked(long iterations) {
    if (notSeparable != null && !isProved(notSeparable)) {
      notSeparable = null;
      undecided = true;
    }
    if (separable != null && !isProved(separable)) {
      separable = null;
      undecided = true;
    }
    // Within the tolerance for ties both proofs can hold. Weights prove their claim outright.
    int high = Math.max(high(), low() + 1);
    OptionalInt found = notSeparable == null ? OptionalInt.empty() : OptionalInt.of(high);
    return new Threshold(low(), found, undecided, iterations);
  }

  List<UncheckedVerdict> findings() {
    return Stream.of(separable, notSeparable).filter(Objects::nonNull).toList();
  }

  /** A finding in a search's units is checked later, against the values as they were given. */
  private boolean isProved(UncheckedVerdict finding) {
    return (problem.patterns() instanceof AffinePatterns patterns && !patterns.areAsGiven())
        || ProofChecker.proves(finding.verdict(), problem.prefix(finding.count()));
  }
}
