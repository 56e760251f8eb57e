/**
 * The command {@code verify}. It draws each instance again, and gives the proofs in its file to the
 * proof checker. No solver takes part.
 */
package percap.cli.proof;
