/** The one way between the documented patterns and samples and the storage behind them. */
package percap.internal.handles;
