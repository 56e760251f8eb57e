/**
 * Laws for endless sequences of labelled patterns. An ensemble draws each instance from seeded
 * streams, so that a longer draw starts with the same patterns, and it hands out the theory that is
 * known for it.
 */
package percap.ensemble;
