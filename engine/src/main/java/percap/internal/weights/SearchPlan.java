package percap.internal.weights;

/**
 * How to search an endless sequence for its threshold. Counts are in groups.
 *
 * @param group patterns in a group
 * @param width the widest bracket that will do; 1 for the exact threshold
 * @param limit the count at which to give up
 * @param guess where the threshold is expected; it changes the time taken, and where a bracket's
 *     ends fall
 */
public record SearchPlan(int group, int width, int limit, int guess) {}
