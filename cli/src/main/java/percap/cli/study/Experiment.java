package percap.cli.study;

import java.io.IOException;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import percap.cli.options.Invocation;
import percap.cli.options.Sweep;
import percap.cli.options.Syntax;
import percap.ensemble.Arguments;
import percap.internal.options.Option;
import percap.internal.options.Options;
import percap.internal.study.Study;

/**
 * A kind of experiment that samples instances: its name, its options, its study and its view. The
 * {@link StudyCommand} does the rest.
 */
public interface Experiment<E> {
  /** The points of one command line, and the study of each. */
  record Schedule<E>(Sweep sweep, List<Study<E>> studies) {}

  /** The command's name, which run folders store too. */
  String name();

  /** Gives the help's description, any positional arguments, and the examples. */
  void introduce(Syntax syntax);

  /**
   * The arguments of a tiny sweep, without a number of instances. The tests shard, kill, resume and
   * merge it. {@code INSTANCES} stands for files of patterns, and {@code CLOUDS} for one of
   * classes.
   */
  String sample();

  /** Its own options. Those that are swept change in this order, from the slowest, but N last. */
  List<Option<?>> options();

  /**
   * The study of one point of a sweep, or of what that study {@link Study#describe describes}. If
   * the experiment {@link #readsFiles}, this one has no data, and serves only to merge.
   */
  Study<E> study(Arguments point);

  View<E> view();

  /** Settles the studies of a command line. */
  default Schedule<E> schedule(Invocation invocation, Sweep sweep) throws IOException {
    return new Schedule<>(sweep, sweep.points().stream().map(this::study).toList());
  }

  /** Answers a command line that asks for no measurement, and returns the status if it has. */
  default OptionalInt answerAtOnce(Invocation invocation, Sweep sweep) throws IOException {
    return OptionalInt.empty();
  }

  /** The option that gives the number of instances. */
  default Option<Integer> count() {
    return Options.INSTANCES;
  }

  /** Whether its instances come from the user's files, which other machines may not have. */
  default boolean readsFiles() {
    return false;
  }

  /** The options in which the points of one sweep differ. Those that are not swept are ignored. */
  default List<Option<?>> varying() {
    return options();
  }

  /** Keys of its description that are not swept, but may differ between the points of a sweep. */
  default Set<String> derived() {
    return Set.of();
  }
}
