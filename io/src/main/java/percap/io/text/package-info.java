/**
 * Text as lines, cells and numerals, in any charset and with any separator. It gives no meaning to
 * a column.
 */
package percap.io.text;
