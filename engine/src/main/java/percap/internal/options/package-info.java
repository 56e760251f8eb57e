/**
 * The parameters of experiments, each declared once with its help, range and default; the ensembles
 * by name; and the refusal of work that would not fit. Front ends and run folders give parameters
 * as text, which is read here.
 */
package percap.internal.options;
