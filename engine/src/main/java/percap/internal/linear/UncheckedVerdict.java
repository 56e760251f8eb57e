package percap.internal.linear;

import percap.proof.Verdict;

/**
 * A verdict, not yet checked, on the first {@code count} patterns: the most that its weights store,
 * or the fewest that its multipliers use.
 */
public record UncheckedVerdict(Verdict verdict, int count) {}
