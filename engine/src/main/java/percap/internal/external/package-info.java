/** The study of instances that were generated elsewhere, and are given as samples with labels. */
package percap.internal.external;
