package percap.cli.figures;

import java.util.List;
import java.util.stream.DoubleStream;
import percap.cli.figures.Exhibit.Shown;
import percap.cli.options.Sweep;
import percap.cli.output.Row;
import percap.cli.study.Experiment;
import percap.cli.volume.TransferExperiment;
import percap.cli.volume.VolumeExperiment;
import percap.internal.study.Result;
import percap.volume.TransferEstimate;
import percap.volume.VolumeEstimate;

/** The figures of what Borra et al. define but do not compute. */
record VolumeExhibits(boolean quick, long seed) {
  Exhibit<VolumeEstimate> omega() {
    int dimension = quick ? 40 : 100;
    int instances = quick ? 12 : 16;
    String grid = quick ? "0.1,0.5,0.9 --d-out 0,0.5" : "0.1:0.9:0.2 --d-out 0,0.25,0.5";
    String line = "distance --d-in " + grid + " --alpha 0.4 --n " + dimension;
    Experiment<VolumeEstimate> experiment = new VolumeExperiment();
    Sweep sweep = Sweep.of(Exhibit.options(line, instances, seed), experiment.options());
    return new Exhibit<>(
        "omega",
        "The synaptic distance against the input distance",
        sweep.points(),
        experiment,
        results -> {
          List<Row> rows = Exhibit.rows(experiment, sweep.points(), results);
          return new Shown(
              experiment.view().figure("", sweep, results, rows),
              "Lines are Borra 19 at the replica saddle point, for spherical weights and 0.4 pairs per input. Marks are sampled volumes of binary patterns, with N = %d and %d instances a point."
                  .formatted(dimension, instances),
              largest(rows.stream().mapToDouble(row -> row.number("omega_deviation"))));
        });
  }

  Exhibit<TransferEstimate> transfer() {
    int dimension = quick ? 60 : 200;
    int instances = quick ? 30 : 100;
    String grid = quick ? "0.1,0.25 --alpha 0.6:1.8:0.4" : "0.05,0.1,0.25 --alpha 0.2:1.8:0.4";
    String line = "distance --d-in " + grid + " --n " + dimension;
    Experiment<TransferEstimate> experiment = new TransferExperiment();
    Sweep sweep = Sweep.of(Exhibit.options(line, instances, seed), experiment.options());
    return new Exhibit<>(
        "transfer",
        "Learning one set, and testing on the other",
        sweep.points(),
        experiment,
        results -> {
          List<Row> rows = Exhibit.rows(experiment, sweep.points(), results);
          return new Shown(
              experiment.view().figure("", sweep, results, rows),
              "Lines are for a uniformly drawn solution, and dashes for the one of largest margin, which is better at low loads and a little worse at high ones. Marks are binary patterns, with N = %d and %d instances a point."
                  .formatted(dimension, instances),
              largest(
                  results.stream()
                      .map(Result::estimate)
                      .flatMapToDouble(it ->
                          DoubleStream.of(
                              it.gibbs().deviation(it.theory().gibbs()),
                              it.maxMargin().deviation(it.theory().maxMargin())))));
        });
  }

  /** A point at which every instance gave the same has no error to measure by. */
  private static double largest(DoubleStream deviations) {
    return deviations.filter(Double::isFinite).map(Math::abs).max().orElse(Double.NaN);
  }
}
