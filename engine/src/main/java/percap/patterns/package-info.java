/**
 * Rows of numbers, and labelled patterns. Both are immutable handles for a packed copy, which is
 * held in the smallest storage that loses nothing.
 */
package percap.patterns;
