package percap.internal.kernel;

import static jdk.incubator.vector.VectorOperators.ADD;
import static jdk.incubator.vector.VectorOperators.BIT_COUNT;
import static jdk.incubator.vector.VectorOperators.XOR;
import static percap.internal.kernel.Species.INT;

import java.util.Arrays;
import jdk.incubator.vector.IntVector;

final class VectorBitSets implements BitSetKernels {
  private static final int LANES = INT.length();

  @Override
  public int intersect(int[] table, int[] starts, int[] out) {
    int words = out.length;
    int k = 0;
    for (; k + 4 * LANES <= words; k += 4 * LANES) {
      intersectFour(table, starts, k, out);
    }
    for (; k < words; k += LANES) {
      intersectOne(table, starts, k, out);
    }
    return size(out, words);
  }

  private static void intersectFour(int[] table, int[] starts, int k, int[] out) {
    IntVector c0 = IntVector.broadcast(INT, -1);
    IntVector c1 = c0;
    IntVector c2 = c0;
    IntVector c3 = c0;
    for (int i = 0; i < starts.length; i++) {
      int at = starts[i] + k;
      c0 = IntVector.fromArray(INT, table, at).and(c0);
      c1 = IntVector.fromArray(INT, table, at + LANES).and(c1);
      c2 = IntVector.fromArray(INT, table, at + 2 * LANES).and(c2);
      c3 = IntVector.fromArray(INT, table, at + 3 * LANES).and(c3);
    }
    c0.intoArray(out, k);
    c1.intoArray(out, k + LANES);
    c2.intoArray(out, k + 2 * LANES);
    c3.intoArray(out, k + 3 * LANES);
  }

  private static void intersectOne(int[] table, int[] starts, int k, int[] out) {
    IntVector common = IntVector.broadcast(INT, -1);
    for (int i = 0; i < starts.length; i++) {
      common = IntVector.fromArray(INT, table, starts[i] + k).and(common);
    }
    common.intoArray(out, k);
  }

  private static int size(int[] set, int words) {
    IntVector sizes = IntVector.zero(INT);
    for (int k = 0; k < words; k += LANES) {
      sizes = IntVector.fromArray(INT, set, k).lanewise(BIT_COUNT).add(sizes);
    }
    return sizes.reduceLanes(ADD);
  }

  @Override
  public void tally(int[] table, int[] starts, int words, int[] planes) {
    Arrays.fill(planes, FEWEST_PLANES * words, planes.length, 0);
    for (int k = 0; k < words; k += LANES) {
      tallyOne(table, starts, k, words, planes);
    }
  }

  /**
   * Seven full adders take eight sets into the three lowest planes, and leave just one carry. Five
   * planes stay in registers, since a store that straddles two cache lines is slow.
   */
  private static void tallyOne(int[] table, int[] starts, int k, int words, int[] planes) {
    IntVector ones = IntVector.zero(INT);
    IntVector twos = ones;
    IntVector fours = ones;
    IntVector eights = ones;
    IntVector sixteens = ones;
    for (int i = 0; i < starts.length; i += GROUP) {
      IntVector x0 = IntVector.fromArray(INT, table, starts[i] + k);
      IntVector x1 = IntVector.fromArray(INT, table, starts[i + 1] + k);
      IntVector x2 = IntVector.fromArray(INT, table, starts[i + 2] + k);
      IntVector x3 = IntVector.fromArray(INT, table, starts[i + 3] + k);
      IntVector x4 = IntVector.fromArray(INT, table, starts[i + 4] + k);
      IntVector x5 = IntVector.fromArray(INT, table, starts[i + 5] + k);
      IntVector x6 = IntVector.fromArray(INT, table, starts[i + 6] + k);
      IntVector x7 = IntVector.fromArray(INT, table, starts[i + 7] + k);
      IntVector odd0 = x0.lanewise(XOR, x1);
      IntVector two0 = x0.and(x1).or(odd0.and(ones));
      ones = ones.lanewise(XOR, odd0);
      IntVector odd1 = x2.lanewise(XOR, x3);
      IntVector two1 = x2.and(x3).or(odd1.and(ones));
      ones = ones.lanewise(XOR, odd1);
      IntVector odd2 = x4.lanewise(XOR, x5);
      IntVector two2 = x4.and(x5).or(odd2.and(ones));
      ones = ones.lanewise(XOR, odd2);
      IntVector odd3 = x6.lanewise(XOR, x7);
      IntVector two3 = x6.and(x7).or(odd3.and(ones));
      ones = ones.lanewise(XOR, odd3);
      IntVector odd4 = two0.lanewise(XOR, two1);
      IntVector four0 = two0.and(two1).or(odd4.and(twos));
      twos = twos.lanewise(XOR, odd4);
      IntVector odd5 = two2.lanewise(XOR, two3);
      IntVector four1 = two2.and(two3).or(odd5.and(twos));
      twos = twos.lanewise(XOR, odd5);
      IntVector odd6 = four0.lanewise(XOR, four1);
      IntVector carry = four0.and(four1).or(odd6.and(fours));
      fours = fours.lanewise(XOR, odd6);
      IntVector higher = eights.and(carry);
      eights = eights.lanewise(XOR, carry);
      carry = sixteens.and(higher);
      sixteens = sixteens.lanewise(XOR, higher);
      for (int at = FEWEST_PLANES * words + k; at < planes.length; at += words) {
        IntVector plane = IntVector.fromArray(INT, planes, at);
        plane.lanewise(XOR, carry).intoArray(planes, at);
        carry = plane.and(carry);
      }
    }
    ones.intoArray(planes, k);
    twos.intoArray(planes, words + k);
    fours.intoArray(planes, 2 * words + k);
    eights.intoArray(planes, 3 * words + k);
    sixteens.intoArray(planes, 4 * words + k);
  }

  @Override
  public void histogram(int[] planes, int words, long[] histogram) {
    for (int first = 0; first < histogram.length; first += GROUP) {
      countGroup(planes, words, first, histogram);
    }
  }

  /**
   * Among the elements whose upper planes spell {@code first}, sum s counts those that have at
   * least the bits of s in the three lowest. Inclusion and exclusion then give the exact counts.
   */
  private static void countGroup(int[] planes, int words, int first, long[] histogram) {
    IntVector s0 = IntVector.zero(INT);
    IntVector s1 = s0;
    IntVector s2 = s0;
    IntVector s3 = s0;
    IntVector s4 = s0;
    IntVector s5 = s0;
    IntVector s6 = s0;
    IntVector s7 = s0;
    for (int k = 0; k < words; k += LANES) {
      IntVector match = IntVector.broadcast(INT, -1);
      for (int at = 3 * words + k, bits = first / GROUP; at < planes.length; at += words) {
        IntVector flip = IntVector.broadcast(INT, (bits & 1) - 1);
        match = IntVector.fromArray(INT, planes, at).lanewise(XOR, flip).and(match);
        bits >>= 1;
      }
      IntVector ones = IntVector.fromArray(INT, planes, k).and(match);
      IntVector twos = IntVector.fromArray(INT, planes, words + k).and(match);
      IntVector fours = IntVector.fromArray(INT, planes, 2 * words + k).and(match);
      IntVector threes = ones.and(twos);
      s0 = match.lanewise(BIT_COUNT).add(s0);
      s1 = ones.lanewise(BIT_COUNT).add(s1);
      s2 = twos.lanewise(BIT_COUNT).add(s2);
      s3 = threes.lanewise(BIT_COUNT).add(s3);
      s4 = fours.lanewise(BIT_COUNT).add(s4);
      s5 = fours.and(ones).lanewise(BIT_COUNT).add(s5);
      s6 = fours.and(twos).lanewise(BIT_COUNT).add(s6);
      s7 = fours.and(threes).lanewise(BIT_COUNT).add(s7);
    }
    int c7 = s7.reduceLanes(ADD);
    int c6 = s6.reduceLanes(ADD) - c7;
    int c5 = s5.reduceLanes(ADD) - c7;
    int c4 = s4.reduceLanes(ADD) - c5 - c6 - c7;
    int c3 = s3.reduceLanes(ADD) - c7;
    int c2 = s2.reduceLanes(ADD) - c3 - c6 - c7;
    int c1 = s1.reduceLanes(ADD) - c3 - c5 - c7;
    histogram[first] += s0.reduceLanes(ADD) - c1 - c2 - c3 - c4 - c5 - c6 - c7;
    histogram[first + 1] += c1;
    histogram[first + 2] += c2;
    histogram[first + 3] += c3;
    histogram[first + 4] += c4;
    histogram[first + 5] += c5;
    histogram[first + 6] += c6;
    histogram[first + 7] += c7;
  }
}
