/** The solvers on a pool of the caller's, with progress and cancellation. */
package percap.run;
