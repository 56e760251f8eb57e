/** HDF5 and its filters, and the formats that are built on it: netCDF-4, AnnData and MAT v7.3. */
package percap.io.hdf5;
