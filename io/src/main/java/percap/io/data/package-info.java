/**
 * Reads data sets. {@link percap.io.data.DataFile} picks the reader of a file's format, chooses
 * among its arrays, and packs the rows into a {@link percap.io.data.Dataset}.
 */
package percap.io.data;
