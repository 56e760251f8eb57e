/**
 * Proofs on disk. Each instance has a .npz file with the two ends of its bracket, their proofs, and
 * the experiment that they are about. Nothing here checks a proof.
 */
package percap.io.proof;
