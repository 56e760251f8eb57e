package percap.ensemble;

import static percap.ensemble.BadParameter.show;
import static percap.ensemble.Draws.dot;
import static percap.ensemble.Draws.mix;

import java.util.ArrayList;
import java.util.List;
import percap.ensemble.Draws.TupleLaw;
import percap.internal.formulas.PairTheory;
import percap.internal.handles.Handles;
import percap.internal.matrix.BitPatterns;
import percap.internal.matrix.RealPatterns;
import percap.patterns.Patterns;
import percap.theory.Prediction;
import percap.theory.Replica;
import percap.theory.SeparationLaw;

/**
 * Pairs of several kinds, each with an exact overlap: what {@link Pairs} and {@link Distance} are.
 */
record PairMixture(List<Kind> kinds, Inputs inputs) {
  /** Folded +-1 partners that agree in fewer inputs than this are not in general position. */
  private static final int GENERAL_POSITION = 5;

  /** {@code overlap} is that of the inputs, before folding. */
  record Kind(double overlap, boolean discordant, double share) {
    double folded() {
      return discordant ? -overlap : overlap;
    }

    int flips(int dimension) {
      return (int) Math.round((1 - overlap) / 2 * dimension);
    }
  }

  PairMixture {
    kinds = kinds.stream().filter(kind -> kind.share() > 0).toList();
  }

  /**
   * The whole number of flipped inputs that is nearest to the share {@code distance} of them.
   *
   * @param value the parameter's value, for messages
   * @param notes gets a note if that is not exact
   */
  static int roundFlips(
      String parameter, double value, double distance, int dimension, List<String> notes) {
    double wanted = distance * dimension;
    int flips = (int) Math.floor(wanted + 0.5 + 1e-9);
    if ((flips == 0 && distance > 0) || (flips == dimension && distance < 1)) {
      throw new BadParameter(
          parameter,
          "%s would flip %s of the %d inputs; use a larger `n`, or `inputs=gaussian`"
              .formatted(show(value), flips == 0 ? "none" : "all", dimension));
    }
    if (Math.abs(flips - wanted) > 1e-9) {
      notes.add(
          "%s %s was rounded to %d flipped inputs of %d; the theory is for the rounded value"
              .formatted(parameter, show(value), flips, dimension));
    }
    return flips;
  }

  /** Caveats at this N. */
  List<String> notes(int dimension) {
    List<String> notes = new ArrayList<>();
    for (Kind kind : kinds) {
      if (inputs == Inputs.BINARY) {
        int agreeing = kind.discordant ? kind.flips(dimension) : dimension - kind.flips(dimension);
        if (agreeing < GENERAL_POSITION) {
          notes.add(
              (kind.discordant ? "discordant pairs with " : "concordant pairs with ")
                  + agreeing
                  + (kind.discordant ? " flipped" : " unflipped")
                  + " inputs (fewer than 5) are not in general position,"
                  + " so the capacity can lie far from the theory");
        }
      } else if (dimension < 2 && Math.abs(kind.overlap) < 1) {
        throw new BadParameter("n", "is 1; pairs at an exact angle need at least 2 inputs");
      } else if (kind.folded() == -1) {
        notes.add("some pairs contradict each other, so they are not in general position");
      }
    }
    return notes;
  }

  /** In patterns per input. */
  Prediction capacity(double kappa) {
    return PairTheory.capacity(overlaps(), shares(), kappa);
  }

  /** Its loads count pairs. */
  Replica replica() {
    return Replica.ofPairs(overlaps(), shares());
  }

  SeparationLaw law(int dimension) {
    List<SeparationLaw.Cone> cones = kinds.stream().map(k -> PairTheory.cone(k.folded())).toList();
    return new SeparationLaw(dimension, 2, cones, count -> Allotment.order(shares(), count));
  }

  Patterns draw(Streams streams, int dimension, int patterns) {
    int[] order = Allotment.order(shares(), Math.ceilDiv(patterns, 2));
    if (inputs == Inputs.BINARY) {
      BitPatterns.Builder builder = new BitPatterns.Builder(patterns, dimension);
      Draws.tuples(
          streams, 2, patterns, dimension, inputs, () -> flipped(builder, dimension, order));
      return Handles.wrap(builder.build());
    }
    RealPatterns.Builder builder = new RealPatterns.Builder(patterns, dimension);
    Draws.tuples(streams, 2, patterns, dimension, inputs, () -> turned(builder, dimension, order));
    return Handles.wrap(builder.build());
  }

  private TupleLaw flipped(BitPatterns.Builder builder, int dimension, int[] order) {
    int[] input = new int[BitPatterns.words(dimension)];
    return (random, label, start, members) -> {
      Kind kind = kinds.get(order[start / 2]);
      Draws.bits(random, input);
      builder.set(start, input, label);
      if (members == 2) {
        Draws.flip(random, input, dimension, kind.flips(dimension));
        builder.set(start + 1, input, kind.discordant ? -label : label);
      }
    };
  }

  private TupleLaw turned(RealPatterns.Builder builder, int dimension, int[] order) {
    double[] first = new double[dimension];
    double[] second = new double[dimension];
    return (random, label, start, members) -> {
      Kind kind = kinds.get(order[start / 2]);
      Draws.normals(random, first);
      mix(Math.sqrt(dimension / dot(first, first)), first, 0, first);
      builder.set(start, first, label);
      if (members == 2) {
        Draws.normals(random, second);
        mix(-dot(first, second) / dimension, first, 1, second);
        double across = (1 - kind.overlap) * (1 + kind.overlap) * dimension;
        mix(kind.overlap, first, across == 0 ? 0 : Math.sqrt(across / dot(second, second)), second);
        builder.set(start + 1, second, kind.discordant ? -label : label);
      }
    };
  }

  private double[] overlaps() {
    return kinds.stream().mapToDouble(Kind::folded).toArray();
  }

  private double[] shares() {
    double[] shares = new double[kinds.size()];
    for (int kind = 0; kind < shares.length; kind++) {
      shares[kind] = kinds.get(kind).share;
    }
    return shares;
  }
}
