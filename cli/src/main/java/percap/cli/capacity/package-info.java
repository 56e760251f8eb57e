/** The experiments {@code capacity} and {@code threshold}, with their view and plots. */
package percap.cli.capacity;
