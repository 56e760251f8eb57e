/**
 * The volume of the solutions at a load, the synaptic distance between two tasks, and the transfer
 * from one set of patterns to a nearby one.
 */
package percap.volume;
