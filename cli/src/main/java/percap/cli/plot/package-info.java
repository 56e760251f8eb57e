/** Figures as plain values, their layout along a sweep, and their drawing as PNG and SVG. */
package percap.cli.plot;
