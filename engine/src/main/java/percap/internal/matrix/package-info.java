/**
 * Matrices of folded patterns as bits, int8 or floats, with their products and the sketches that
 * steer a search. One interface covers all storages, so that each solver is written once.
 */
package percap.internal.matrix;
