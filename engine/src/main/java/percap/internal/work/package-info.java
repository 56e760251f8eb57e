/**
 * Running work on a pool: whole tasks within a budget of memory, parts of one loop on idle workers,
 * and the monitor through which a search reports its progress and is cancelled.
 */
package percap.internal.work;
