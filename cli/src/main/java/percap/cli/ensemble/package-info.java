/** The commands that take an ensemble and measure nothing: {@code theory} and {@code generate}. */
package percap.cli.ensemble;
