package percap.ensemble;

import static percap.ensemble.BadParameter.show;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.SequencedMap;
import percap.ensemble.Draws.TupleLaw;
import percap.internal.formulas.TupleTheory;
import percap.internal.handles.Handles;
import percap.internal.matrix.BitPatterns;
import percap.internal.matrix.RealPatterns;
import percap.patterns.Patterns;
import percap.theory.Prediction;
import percap.theory.Replica;
import percap.theory.SeparationLaw;

/**
 * Tuples with one label, whose members' entries have the covariance R (López 15 and 16). The inputs
 * are independent of each other, so overlaps scatter about R by 1 / sqrt(N).
 */
record EqualTuples(int size, double overlap, Inputs inputs) implements BuiltIn {

  EqualTuples {
    BadParameter.within("size", size, 1, LARGEST_TUPLE);
    if (!(overlap <= 1 && overlap * Math.max(1, size - 1) >= -1 - 1e-12)) {
      throw new BadParameter(
          "overlap",
          "is %s; in tuples of %d it must be from -1/%d to 1"
              .formatted(show(overlap), size, Math.max(1, size - 1)));
    }
    overlap += 0.0;
  }

  /** The overlap is c / m. */
  static EqualTuples scaled(int size, double c) {
    BadParameter.within("c", c, -(double) size / Math.max(1, size - 1), size);
    return new EqualTuples(size, c / size, Inputs.GAUSSIAN);
  }

  @Override
  public String name() {
    return "tuples";
  }

  @Override
  public SequencedMap<String, Object> parameters() {
    SequencedMap<String, Object> parameters = new LinkedHashMap<>();
    parameters.put("size", size);
    parameters.put("overlap", overlap);
    return parameters;
  }

  @Override
  public Ensemble withInputs(Inputs inputs) {
    // The square of a sum of an odd number of +-1 is at least 1.
    if (inputs == Inputs.BINARY && size % 2 == 1 && overlap * size < -1 - 1e-12) {
      throw new BadParameter(
          "overlap",
          "is %s, but %d binary patterns cannot overlap by less than -1/%d; use `inputs=gaussian`"
              .formatted(show(overlap), size, size));
    }
    return new EqualTuples(size, overlap, inputs);
  }

  @Override
  public double loadLimit() {
    return 16.0 * size;
  }

  @Override
  public Realisation at(int dimension) {
    if (TupleTheory.isContradictory(size, overlap)) {
      throw new BadParameter(
          "overlap",
          "is -1/%d, where a tuple's members cancel and none can be stored; use a larger one"
              .formatted(size - 1));
    }
    List<String> notes = new ArrayList<>();
    double room = Math.min(1 + (size - 1) * Math.min(0, overlap), overlap < 1 ? 1 - overlap : 1);
    if (inputs == Inputs.BINARY && room < 1 && room * dimension < 10) {
      notes.add(
          "a tuple's members cancel or agree in nearly every input, so they are not in general position");
    }
    if (size > 3 && 2 * size > dimension) {
      notes.add(
          "a tuple is not small beside N, so the capacity can lie far from the theory for N -> infinity");
    }
    return new Realisation(this, dimension, notes);
  }

  @Override
  public Patterns draw(Streams streams, int dimension, int patterns) {
    if (inputs == Inputs.BINARY) {
      BitPatterns.Builder builder = new BitPatterns.Builder(patterns, dimension);
      Draws.tuples(
          streams,
          size,
          patterns,
          dimension,
          inputs,
          () -> overlap >= 0 ? aroundTemplate(builder, dimension) : balanced(builder, dimension));
      return Handles.wrap(builder.build());
    }
    RealPatterns.Builder builder = new RealPatterns.Builder(patterns, dimension);
    Draws.tuples(streams, size, patterns, dimension, inputs, () -> conditional(builder, dimension));
    return Handles.wrap(builder.build());
  }

  @Override
  public Optional<Prediction> capacity(double kappa) {
    try {
      return Optional.of(TupleTheory.capacity(size, overlap, kappa));
    } catch (ArithmeticException _) {
      throw new BadParameter(
          "overlap",
          "is "
              + overlap
              + ", too near an end of its range for double precision at this size and kappa; move it inwards");
    }
  }

  @Override
  public Optional<Replica> replica() {
    return switch (size) {
      case 1 -> Optional.of(Replica.independent());
      case 2 -> Optional.of(Replica.ofPairs(Math.max(-1, overlap)).countingPatterns());
      default -> Optional.empty();
    };
  }

  @Override
  public Optional<SeparationLaw> law(int dimension) {
    return overlap == 0
        ? Ensemble.independent().law(dimension)
        : Optional.of(new SeparationLaw(dimension, size, TupleTheory.cone(overlap)));
  }

  /** Each member is drawn from its law given those before it, which depends only on their sum. */
  private TupleLaw conditional(RealPatterns.Builder builder, int dimension) {
    double[] input = new double[dimension];
    double[] first = new double[dimension];
    double[] sum = new double[dimension];
    return (random, label, start, members) -> {
      Draws.normals(random, first);
      builder.set(start, first, label);
      // The sum leaves out the first member, k times, so that an overlap of 1 gives exact repeats.
      Arrays.fill(sum, 0);
      for (int k = 1; k < members; k++) {
        double pull = overlap / (1 + (k - 1) * overlap);
        double along = k * overlap / (1 + (k - 1) * overlap);
        double spread = Math.sqrt(Math.max(0, 1 - along * overlap));
        Draws.normals(random, input);
        for (int j = 0; j < dimension; j++) {
          input[j] = along * first[j] + pull * sum[j] + spread * input[j];
          sum[j] += input[j] - first[j];
        }
        builder.set(start + k, input, label);
      }
    };
  }

  /** Each member is a template with independent flips, and overlaps it by sqrt(R). */
  private TupleLaw aroundTemplate(BitPatterns.Builder builder, int dimension) {
    int[] template = new int[BitPatterns.words(dimension)];
    int[] input = new int[template.length];
    return (random, label, start, members) -> {
      Draws.bits(random, template);
      for (int k = 0; k < members; k++) {
        Draws.bits(random, (1 - Math.sqrt(overlap)) / 2, input);
        Arrays.setAll(input, word -> input[word] ^ template[word]);
        builder.set(start + k, input, label);
      }
    };
  }

  /** Some inputs deal +1 and -1 to the members as evenly as can be; the rest are independent. */
  private TupleLaw balanced(BitPatterns.Builder builder, int dimension) {
    int even = size + size % 2;
    int[] balanced = new int[BitPatterns.words(dimension)];
    int[] minusLeft = new int[dimension];
    int[] input = new int[balanced.length];
    return (random, label, start, members) -> {
      Draws.bits(random, -overlap * (even - 1), balanced);
      Arrays.fill(minusLeft, even / 2);
      for (int k = 0; k < members; k++) {
        Draws.bits(random, input);
        Arrays.setAll(input, word -> input[word] & ~balanced[word]);
        for (int word = 0; word < input.length; word++) {
          for (int rest = balanced[word]; rest != 0; rest &= rest - 1) {
            int j = Integer.SIZE * word + Integer.numberOfTrailingZeros(rest);
            int minus = j < dimension ? (random.nextInt(even - k) - minusLeft[j]) >>> 31 : 0;
            minusLeft[Math.min(j, dimension - 1)] -= minus;
            input[word] |= minus << j;
          }
        }
        builder.set(start + k, input, label);
      }
    };
  }
}
