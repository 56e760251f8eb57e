/**
 * One object for each kind of weights, with all that an experiment needs to know of it: its domain,
 * the ensembles that it takes, its theory, and its search with the cost and the limits of that.
 * Code above this package asks a {@link percap.internal.weights.WeightKind}, and compares no kinds.
 */
package percap.internal.weights;
