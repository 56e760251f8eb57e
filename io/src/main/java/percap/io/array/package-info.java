/**
 * Arrays as every binary format describes them: a name, a shape, a type, and entries that are
 * loaded on demand.
 */
package percap.io.array;
