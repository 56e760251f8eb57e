package percap.internal.binary;

import java.util.ArrayList;
import java.util.List;

/**
 * Walks the tree of a subcube depth first, and stops at each leaf that the {@link Pruner} lets
 * stand. The order depends on nothing but the subcube.
 */
final class TreeWalk {
  private final Tiles tiles;
  private final Pruner pruner;
  private final int deepest;
  private final Runnable pulse;

  /** The subcubes that wait, up to {@code top}; those beyond are kept for their memory. */
  private final List<Subcube> stack = new ArrayList<>();

  private final int[] depths = new int[Long.SIZE + 1];
  private int top = -1;
  private int visits;

  /**
   * @param deepest a subcube that so many branchings lead to counts as a leaf
   * @param pulse is run every so often, and may throw or {@link #abandon} the walk
   */
  TreeWalk(Tiles tiles, int lowest, int deepest, Runnable pulse) {
    this.tiles = tiles;
    this.deepest = deepest;
    this.pulse = pulse;
    pruner = new Pruner(tiles, lowest);
  }

  /** Adds a subcube, to be walked before those that wait. */
  void push(Subcube root) {
    depths[++top] = 0;
    at(top).copy(root);
  }

  /** Drops the subcubes that wait. */
  void abandon() {
    top = -1;
  }

  /** Moves to the next leaf, if there is one. */
  boolean next() {
    while (true) {
      if (++visits % 256 == 0) {
        pulse.run();
      }
      if (top < 0) {
        return false;
      }
      Subcube cube = at(top);
      if (depths[top] < deepest && !pruner.narrow(cube)) {
        top--;
      } else if (depths[top] == deepest || pruner.isLeaf(cube)) {
        top--;
        return true;
      } else {
        pruner.branch(cube, at(top + 1));
        depths[top + 1] = ++depths[top];
        top++;
      }
    }
  }

  /** The leaf that {@link #next} moved to, until it is called again. */
  Subcube leaf() {
    return at(top + 1);
  }

  long bounds() {
    return pruner.bounds();
  }

  private Subcube at(int place) {
    if (place == stack.size()) {
      stack.add(new Subcube(tiles.blocks));
    }
    return stack.get(place);
  }
}
