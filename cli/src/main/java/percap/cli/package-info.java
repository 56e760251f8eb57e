/** The entry point, with the list of commands and the registry of experiments. */
package percap.cli;
