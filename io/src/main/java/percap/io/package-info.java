/**
 * What all readers and writers of files share: the refusal of a file, writing in one step, and the
 * version.
 */
package percap.io;
