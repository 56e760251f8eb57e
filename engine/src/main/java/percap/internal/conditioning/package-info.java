/**
 * Changes of coordinates that make a caller's data easier to search: rescaling, decorrelation and
 * whitening. Each asks the problem's domain whether it is allowed. A conflict that is found in
 * other coordinates is confirmed here too.
 */
package percap.internal.conditioning;
