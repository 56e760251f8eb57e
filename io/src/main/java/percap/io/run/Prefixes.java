package percap.io.run;

import java.util.BitSet;
import java.util.Collection;
import percap.study.Sampling;
import percap.study.Sampling.Shard;

/**
 * Chooses the finished instances of an unfinished experiment that give a fair estimate.
 *
 * <p>Each shard gives its own unbroken prefix, since an instance past a gap overtook a slower one.
 * Even so, the instance at which a shard was cut short is more likely a slow one than not. The loss
 * of K such instances among M biases the estimate in proportion to K / sqrt(M) standard errors,
 * which matters where many shards have a few instances each. The prefixes then end at a common
 * instance, before which at most sqrt(M) shards were cut.
 */
final class Prefixes {
  /** The bias that so few cuts leave is small beside the error, however few the instances. */
  private static final int FEW_CUTS = 16;

  private Prefixes() {}

  /** The instances to use, of those that folders with these samplings have finished. */
  static BitSet of(BitSet finished, Collection<Sampling> samplings) {
    BitSet usable = new BitSet();
    usable.set(0, finished.nextClearBit(0));
    BitSet cuts = new BitSet();
    for (Sampling sampling : samplings) {
      if (sampling instanceof Shard shard) {
        int instance = shard.index();
        for (; finished.get(instance); instance += shard.shards()) {
          usable.set(instance);
        }
        if (instance < shard.count()) {
          cuts.set(instance);
        }
      }
    }
    return cuts.cardinality() <= FEW_CUTS ? usable : usable.get(0, commonEnd(usable, cuts));
  }

  /** The end of the longest range of instances, from 0, that has few enough cuts. */
  private static int commonEnd(BitSet usable, BitSet cuts) {
    int end = 0;
    int used = 0;
    int cut = 0;
    for (int instance = 0; instance < usable.length(); instance++) {
      used += usable.get(instance) ? 1 : 0;
      cut += cuts.get(instance) ? 1 : 0;
      if (cut <= Math.sqrt(used)) {
        end = instance + 1;
      }
    }
    return end;
  }
}
