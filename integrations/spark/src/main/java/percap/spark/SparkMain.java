package percap.spark;

import percap.cli.Main;

/** The {@code percap} command, with Spark's executors as its workers. */
public final class SparkMain {
  private SparkMain() {}

  public static void main(String[] args) {
    Main.runAndExit(args, Cluster::new);
  }
}
