/** {@code reproduce}: the papers' figures, with their tables and their page. */
package percap.cli.figures;
