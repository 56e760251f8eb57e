package percap.cli;

import java.util.List;
import java.util.Optional;
import percap.cli.capacity.CapacityExperiment;
import percap.cli.capacity.ThresholdExperiment;
import percap.cli.data.ManifoldExperiment;
import percap.cli.study.Experiment;
import percap.cli.volume.TransferExperiment;
import percap.cli.volume.VolumeExperiment;

/**
 * The registry of experiments. Each becomes a command, with run folders, shards, {@code merge},
 * plans, sweeps, Spark and Python.
 */
public final class Experiments {
  public static final List<Experiment<?>> ALL =
      List.of(
          new CapacityExperiment(),
          new ThresholdExperiment(),
          new ManifoldExperiment(),
          new VolumeExperiment(),
          new TransferExperiment());

  private Experiments() {}

  public static Optional<Experiment<?>> named(String name) {
    return ALL.stream().filter(experiment -> experiment.name().equals(name)).findFirst();
  }
}
