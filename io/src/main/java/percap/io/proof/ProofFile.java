package percap.io.proof;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.SequencedMap;
import java.util.stream.DoubleStream;
import percap.ensemble.Realisation;
import percap.io.BadFile;
import percap.proof.Verdict.NotSeparable;
import percap.proof.Verdict.Separable;
import percap.solver.Threshold;
import tools.jackson.core.JacksonException;
import tools.jackson.jr.ob.JSON;

/**
 * What one file claims of one instance.
 *
 * @param experiment its options, as a JSON object
 * @param claim its counts and proofs, which nobody may have checked yet
 * @param hasBias whether a bias is stored
 * @param checksum as it is stored. A proof with slack is still one after a small change, so only
 *     this shows that the file is as it was written
 */
public record ProofFile(
    String experiment, ProofName name, Threshold claim, boolean hasBias, String checksum) {
  private static final int FORMAT = 1;

  /** The high end of an open bracket. */
  private static final int OPEN = -1;

  /** With the checksum that belongs to its content. */
  public static ProofFile of(String experiment, ProofName name, Threshold claim, boolean hasBias) {
    String checksum = new ProofFile(experiment, name, claim, hasBias, "").digest();
    return new ProofFile(experiment, name, claim, hasBias, checksum);
  }

  /**
   * Reads a file, whatever its name.
   *
   * @throws BadFile if it is damaged, or lacks an array
   */
  public static ProofFile read(Path file) {
    NpzReader in = new NpzReader(file);
    int format = in.whole("format", 1, Integer.MAX_VALUE);
    if (format != FORMAT) {
      throw new BadFile(
          file, "it has format %d, and this percap reads format %d".formatted(format, FORMAT));
    }
    String experiment = in.text("experiment");
    if (parse(experiment).isEmpty()) {
      throw new BadFile(file, "array 'experiment' is not a JSON object of options");
    }
    int high = in.whole("high", OPEN, Realisation.MOST_PATTERNS);
    double[] weights = in.vector("weights", Realisation.LARGEST_DIMENSION);
    double[] multipliers = in.vector("multipliers", Realisation.MOST_PATTERNS);
    double bias = in.has("bias") ? in.number("bias") : 0;
    return new ProofFile(
        experiment,
        new ProofName(
            in.whole("point", 0, Integer.MAX_VALUE), in.whole("instance", 0, Integer.MAX_VALUE)),
        new Threshold(
            in.whole("low", 0, Realisation.MOST_PATTERNS),
            high == OPEN ? OptionalInt.empty() : OptionalInt.of(high),
            false,
            0,
            Optional.of(new Separable(weights, bias)).filter(_ -> weights.length > 0 || bias != 0),
            Optional.of(new NotSeparable(multipliers)).filter(_ -> multipliers.length > 0)),
        in.has("bias"),
        in.text("checksum"));
  }

  public void write(OutputStream stream) throws IOException {
    try (NpzWriter out = new NpzWriter(stream)) {
      out.whole("format", FORMAT);
      out.text("experiment", experiment);
      out.whole("point", name.point());
      out.whole("instance", name.instance());
      out.whole("low", claim.low());
      out.vector("weights", weights());
      if (hasBias) {
        out.number("bias", bias());
      }
      out.whole("high", claim.high().orElse(OPEN));
      out.vector("multipliers", multipliers());
      out.text("checksum", checksum);
    }
  }

  /** The experiment's options by name. */
  public SequencedMap<String, Object> options() {
    return parse(experiment);
  }

  /**
   * Checks that this, which was read from a file, is what was written under that name.
   *
   * @throws BadFile if not
   */
  public void requireUnchanged(Path file) {
    if (!digest().equals(checksum)) {
      throw new BadFile(file, "its checksum is wrong, so it was changed after it was written");
    }
    if (!ProofName.of(file).equals(Optional.of(name))) {
      throw new BadFile(file, "it was renamed, and holds the proofs of " + name);
    }
  }

  /** Empty unless the text is an object whose values are all numbers or text. */
  private static SequencedMap<String, Object> parse(String json) {
    try {
      Map<String, Object> options = JSON.std.mapFrom(json);
      if (options != null
          && options.values().stream().allMatch(v -> v instanceof String || v instanceof Number)) {
        return new LinkedHashMap<>(options);
      }
    } catch (JacksonException _) {
      // It is no JSON at all.
    }
    return new LinkedHashMap<>();
  }

  /** SHA-256 of the experiment, and then of all numbers as little-endian doubles. */
  private String digest() {
    MessageDigest sha;
    try {
      sha = MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("every Java platform must have SHA-256", e);
    }
    sha.update(experiment.getBytes(UTF_8));
    double[] head = {name.point(), name.instance(), claim.low(), claim.high().orElse(OPEN), bias()};
    ByteBuffer bytes = ByteBuffer.allocate(Double.BYTES).order(LITTLE_ENDIAN);
    for (double[] numbers : new double[][] {head, weights(), multipliers()}) {
      DoubleStream.of(numbers).forEach(number -> sha.update(bytes.putDouble(0, number).array()));
    }
    return HexFormat.of().formatHex(sha.digest());
  }

  private double[] weights() {
    return claim.lowProof().map(Separable::weights).orElse(new double[0]);
  }

  private double bias() {
    return claim.lowProof().filter(_ -> hasBias).map(Separable::bias).orElse(0.0);
  }

  private double[] multipliers() {
    return claim.highProof().map(NotSeparable::multipliers).orElse(new double[0]);
  }
}
