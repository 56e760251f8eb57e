/**
 * The linear algebra that all searches share: a problem's patterns as an operator with its bias, a
 * blocked Cholesky factorisation, and a quick screen for states that would pass the proof checker.
 */
package percap.internal.linear;
