/** The files that commands write for the user, which replace nothing but earlier output. */
package percap.io.output;
