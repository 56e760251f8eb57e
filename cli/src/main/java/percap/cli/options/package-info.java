/**
 * What a command is and what it is given: its syntax, the options that all share, sweeps, and the
 * spelling of parameters in messages.
 */
package percap.cli.options;
