/** The command line with Spark's executors as its workers. */
package percap.spark;
