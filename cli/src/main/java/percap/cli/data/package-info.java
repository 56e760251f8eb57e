/** The commands on a user's labelled data: {@code separable} and {@code manifolds}. */
package percap.cli.data;
