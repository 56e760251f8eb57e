/**
 * The theory of each family of patterns: pairs, tuples, overlap matrices, distances and transfer.
 * These formulas are built on {@code percap.theory}, and give ensembles their predictions and exact
 * laws.
 */
package percap.internal.formulas;
