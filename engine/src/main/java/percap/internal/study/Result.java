package percap.internal.study;

/** A study's estimate, and what it cost. */
public record Result<E>(Study<E> study, E estimate, Effort effort) {}
