package percap.capacity;

import java.util.OptionalInt;

/**
 * How far a run has come.
 *
 * @param finished experiments that are done, of {@code experiments}
 * @param instances instances solved for the first experiment that is not
 * @param planned how many it will solve, if that is known
 * @param activity what its oldest running instance is doing; empty if instances are short
 */
public record Progress(
    int finished, int experiments, long instances, OptionalInt planned, String activity) {}
