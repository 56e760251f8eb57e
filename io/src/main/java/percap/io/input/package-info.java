/**
 * Opens a file or a pipe, unwraps gzip, tells its format by its first bytes, and limits how much of
 * it is held.
 */
package percap.io.input;
