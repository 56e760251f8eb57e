/**
 * What rows and columns mean, in a table or in an array: which column is the label, which is an
 * index, what the classes are, and which values can be features.
 */
package percap.io.columns;
