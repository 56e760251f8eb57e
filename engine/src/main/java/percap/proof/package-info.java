/**
 * Problems, the domains of their weights, verdicts, and the checker that every verdict must pass.
 * Nothing here depends on a solver, so a proof can be trusted without trusting the search that
 * found it.
 */
package percap.proof;
