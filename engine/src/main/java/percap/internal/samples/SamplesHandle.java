package percap.internal.samples;

/** The other face of the documented {@code Samples}, as a {@link PatternsHandle} is of patterns. */
public interface SamplesHandle {
  SampleMatrix matrix();
}
