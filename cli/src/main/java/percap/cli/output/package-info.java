/** Results as rows of keys, and rows as text, JSON and CSV. */
package percap.cli.output;
