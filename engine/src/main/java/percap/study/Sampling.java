package percap.study;

import java.util.LinkedHashMap;
import java.util.SequencedMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import percap.ensemble.Arguments;
import percap.ensemble.BadParameter;
import percap.internal.options.Options;

/** Which instances an experiment takes. They are numbered from 0. */
public sealed interface Sampling {
  int MOST_INSTANCES = Options.MOST_INSTANCES;

  /** The most instances that may be taken. */
  default int most() {
    return switch (this) {
      case Instances(int count) -> count;
      case Precision _ -> MOST_INSTANCES;
      case Shard(int count, int index, int shards) -> Math.ceilDiv(count - index, shards);
    };
  }

  /** The number of the instance that is taken at this place. */
  default int instance(int place) {
    return this instanceof Shard shard ? shard.index + place * shard.shards : place;
  }

  /** Writes down what {@link #read} reads. */
  default SequencedMap<String, Object> describe() {
    SequencedMap<String, Object> description = new LinkedHashMap<>();
    switch (this) {
      case Instances(int count) -> description.put("instances", count);
      case Precision(double stderr) -> description.put("precision", stderr);
      case Shard shard -> {
        description.put("instances", shard.count());
        description.put("shard", shard.toString());
      }
    }
    return description;
  }

  /** Reads {@code instances} with {@code shard}, or {@code precision}; all are optional. */
  static Sampling read(Arguments given) {
    if (Options.PRECISION.isIn(given)) {
      given.either("instances", "precision");
      given.either("shard", "precision");
      return new Precision(Options.PRECISION.read(given));
    }
    int count = Options.INSTANCES.read(given);
    return Options.SHARD
        .find(given)
        .<Sampling>map(text -> Shard.parse(count, text))
        .orElse(new Instances(count));
  }

  /** A fixed number. */
  record Instances(int count) implements Sampling {
    public Instances {
      Options.INSTANCES.check(count);
    }
  }

  /**
   * As many as it takes to bring the standard error down to {@code stderr}. The error is looked at
   * after 32 instances, and then whenever their number has grown by a quarter.
   */
  record Precision(double stderr) implements Sampling {

    public Precision {
      if (!(stderr > 0 && Double.isFinite(stderr))) {
        throw new BadParameter(
            "precision", "is " + BadParameter.show(stderr) + "; it must be above 0");
      }
    }
  }

  /** Of the first {@code count} instances, those that are {@code index} modulo {@code shards}. */
  record Shard(int count, int index, int shards) implements Sampling {
    public Shard {
      Options.INSTANCES.check(count);
      if (index < 0 || index >= shards || shards > MOST_INSTANCES) {
        throw new BadParameter(
            "shard",
            "is %d/%d; in I/K, I counts from 0 to K - 1, and K is from 1 to %d"
                .formatted(index, shards, MOST_INSTANCES));
      }
      if (index >= count) {
        throw new BadParameter(
            "shard",
            "%d/%d has none of the %d instances; use more instances or fewer shards"
                .formatted(index, shards, count));
      }
    }

    /** Reads {@code I/K}. */
    static Shard parse(int count, String text) {
      Matcher parts = Pattern.compile("\\s*(\\d{1,9})\\s*/\\s*(\\d{1,9})\\s*").matcher(text);
      if (!parts.matches()) {
        throw new BadParameter("shard", "is '" + text + "'; write I/K, as in 0/4");
      }
      return new Shard(count, Integer.parseInt(parts.group(1)), Integer.parseInt(parts.group(2)));
    }

    @Override
    public String toString() {
      return index + "/" + shards;
    }
  }
}
