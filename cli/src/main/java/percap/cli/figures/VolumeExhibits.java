package percap.cli.figures;

import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import percap.cli.figures.Exhibit.Shown;
import percap.cli.options.Sweep;
import percap.cli.output.Row;
import percap.cli.study.StudyReport;
import percap.cli.volume.TransferExperiment;
import percap.cli.volume.TransferView;
import percap.cli.volume.TransferView.Result;
import percap.cli.volume.VolumeExperiment;
import percap.cli.volume.VolumeView;
import percap.volume.Transfer;
import percap.volume.TransferEstimate;
import percap.volume.Volume;
import percap.volume.VolumeEstimate;

/** The figures of what Borra et al. define but do not compute. */
record VolumeExhibits(boolean quick, long seed) {
  Exhibit<VolumeEstimate> omega() {
    int dimension = quick ? 40 : 100;
    int instances = quick ? 12 : 16;
    String grid = quick ? "0.1,0.5,0.9 --d-out 0,0.5" : "0.1:0.9:0.2 --d-out 0,0.25,0.5";
    String line = "distance --d-in " + grid + " --alpha 0.4 --n " + dimension;
    Sweep sweep = VolumeExperiment.sweep(Exhibit.options(line, instances, seed));
    VolumeView view = new VolumeView();
    return new Exhibit<>(
        "omega",
        "The synaptic distance against the input distance",
        sweep.points(),
        point -> Volume.read(point).study(),
        view::findings,
        estimates -> {
          List<Row> rows = rows(view, sweep, estimates);
          return new Shown(
              view.figure("", sweep, estimates, rows),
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
    Sweep sweep = TransferExperiment.sweep(Exhibit.options(line, instances, seed));
    TransferView view = new TransferView();
    return new Exhibit<>(
        "transfer",
        "Learning one set, and testing on the other",
        sweep.points(),
        point -> Transfer.read(point).study(),
        (point, estimate) -> view.findings(point, Result.measured(estimate)),
        estimates -> {
          List<Result> results = estimates.stream().map(Result::measured).toList();
          return new Shown(
              view.figure("", sweep, results, rows(view, sweep, results)),
              "Lines are for a uniformly drawn solution, and dashes for the one of largest margin, which is better at low loads and a little worse at high ones. Marks are binary patterns, with N = %d and %d instances a point."
                  .formatted(dimension, instances),
              largest(
                  estimates.stream()
                      .flatMapToDouble(it ->
                          DoubleStream.of(
                              it.gibbs().deviation(it.theory().gibbs()),
                              it.maxMargin().deviation(it.theory().maxMargin())))));
        });
  }

  private static <E> List<Row> rows(StudyReport.View<E> view, Sweep sweep, List<E> estimates) {
    return IntStream.range(0, estimates.size())
        .mapToObj(k -> view.findings(sweep.points().get(k), estimates.get(k)).flat())
        .toList();
  }

  /** A point at which every instance gave the same has no error to measure by. */
  private static double largest(DoubleStream deviations) {
    return deviations.filter(Double::isFinite).map(Math::abs).max().orElse(Double.NaN);
  }
}
