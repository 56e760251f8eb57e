/**
 * The one command and the one report of all experiments, with run folders, plans, fits and {@code
 * merge}. An experiment supplies only its options, its study and its view.
 */
package percap.cli.study;
