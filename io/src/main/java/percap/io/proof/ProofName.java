package percap.io.proof;

import java.nio.file.Path;
import java.util.Comparator;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What the name of a proof's file says.
 *
 * @param point the experiment's place in its sweep, from 0
 */
public record ProofName(int point, int instance) implements Comparable<ProofName> {
  private static final Pattern FORM =
      Pattern.compile("point-(0|[1-9]\\d{0,8})-instance-(0|[1-9]\\d{0,8})\\.npz");

  private static final Comparator<ProofName> ORDER =
      Comparator.comparingInt(ProofName::point).thenComparingInt(ProofName::instance);

  /** Empty if the file has another kind of name. */
  public static Optional<ProofName> of(Path file) {
    Matcher name = FORM.matcher(String.valueOf(file.getFileName()));
    return name.matches()
        ? Optional.of(
            new ProofName(Integer.parseInt(name.group(1)), Integer.parseInt(name.group(2))))
        : Optional.empty();
  }

  @Override
  public int compareTo(ProofName other) {
    return ORDER.compare(this, other);
  }

  /** The file's name. */
  @Override
  public String toString() {
    return "point-" + point + "-instance-" + instance + ".npz";
  }
}
