/**
 * The proof checker's arithmetic: plain sums with bounds on their rounding, sums in twice the
 * precision, and the tolerance for ties. It uses no solver, kernel or fast product. Searches may
 * ask it what the checker will find.
 */
package percap.internal.checking;
