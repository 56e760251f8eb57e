package percap.io;

import java.util.Objects;

/** This program's version. */
public final class Version {
  /** It comes from the jar's manifest, which loose classes lack. */
  public static final String NUMBER =
      Objects.toString(Version.class.getPackage().getImplementationVersion(), "unknown");

  private Version() {}
}
