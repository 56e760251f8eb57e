package percap.proof;

/**
 * The values that the weights of a {@link Problem} may take. A stability does not depend on the
 * weights' length, so every domain is a part of the sphere, and multipliers that refute a problem
 * on the sphere refute it in every domain.
 */
public sealed interface Domain {
  /** Any direction. */
  Domain SPHERICAL = new Spherical();

  /** Each weight is +1 or -1, and there is no bias. */
  Domain BINARY = new Binary();

  /** Whether a problem in this domain may have a free bias. */
  boolean allowsBias();

  /** Whether weights stay in the domain when each is multiplied by a positive factor of its own. */
  boolean allowsRescaling();

  /** Whether they stay in it under every invertible linear map, rotations included. */
  boolean allowsRotation();

  /** Any direction. */
  record Spherical() implements Domain {
    @Override
    public boolean allowsBias() {
      return true;
    }

    @Override
    public boolean allowsRescaling() {
      return true;
    }

    @Override
    public boolean allowsRotation() {
      return true;
    }

    @Override
    public String toString() {
      return "spherical";
    }
  }

  /** Each weight is +1 or -1, and there is no bias. */
  record Binary() implements Domain {
    @Override
    public boolean allowsBias() {
      return false;
    }

    @Override
    public boolean allowsRescaling() {
      return false;
    }

    @Override
    public boolean allowsRotation() {
      return false;
    }

    @Override
    public String toString() {
      return "binary";
    }
  }
}
