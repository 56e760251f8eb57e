/** NumPy's .npy and .npz, and the sparse matrices that SciPy saves as .npz. */
package percap.io.numpy;
