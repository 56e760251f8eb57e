/** The experiments {@code volume} and {@code transfer}, and the command {@code compare}. */
package percap.cli.volume;
