package percap.internal.study;

import java.io.Serializable;

/**
 * One piece of a campaign's work, which any machine can do.
 *
 * @param point the experiment's place in the campaign
 * @param count the units that the perceptron rule is to learn; 0 to find the threshold
 */
public record Task(int point, int instance, int count) implements Serializable {}
