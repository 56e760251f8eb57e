/**
 * Run folders: their description, their records under named columns, the lease that keeps to one
 * writer, and the reading of several folders for a merge. Nothing here knows a kind of experiment.
 */
package percap.io.run;
