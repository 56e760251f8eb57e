/** Labelled rows in text: delimited tables, ARFF, libsvm, and lists of labels. */
package percap.io.table;
