/**
 * MATLAB's files of versions 4 to 7, and the meaning of MATLAB's values, which version 7.3 shares.
 */
package percap.io.mat;
