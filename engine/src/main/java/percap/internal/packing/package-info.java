/**
 * Packs a caller's rows into bits, int8, floats or doubles without loss, and finds what is known of
 * each column: its range, its bulk and its duplicates.
 */
package percap.internal.packing;
