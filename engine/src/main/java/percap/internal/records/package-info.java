/**
 * What a run finds and a run folder keeps: the named readings of each task, and the facts that a
 * study has learned of its data.
 */
package percap.internal.records;
