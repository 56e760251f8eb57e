package percap.cli.figures;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import percap.capacity.Estimate;
import percap.capacity.Extrapolation;
import percap.cli.capacity.CapacityExperiment;
import percap.cli.capacity.CapacityPlot;
import percap.cli.capacity.CapacityView;
import percap.cli.capacity.CurvePlot;
import percap.cli.figures.Exhibit.Shown;
import percap.cli.options.Sweep;
import percap.cli.output.Measurements;
import percap.cli.output.Text;
import percap.cli.plot.Figure;
import percap.cli.plot.Series;
import percap.cli.plot.Series.Point;
import percap.cli.plot.Series.Style;
import percap.cli.study.Fits;
import percap.ensemble.Arguments;
import percap.internal.options.Catalogue;
import percap.internal.options.Options;

/**
 * The papers' figures, and those that go past them. Quick ones have fewer and smaller instances.
 */
record Exhibits(boolean quick, long seed) {
  /**
   * What López, Schröder and Opper quote for binary and for Gaussian sequences, to two decimals.
   */
  private static final double[] QUOTED = {1.82, 1.88};

  List<Exhibit<?>> all() {
    VolumeExhibits volumes = new VolumeExhibits(quick, seed);
    return List.of(
        borra(),
        lopezPairs(),
        lopezLargeTuples(),
        tuples(),
        sequences(),
        perceptron(),
        volumes.omega(),
        binary(),
        volumes.transfer());
  }

  private Exhibit<Estimate> borra() {
    Sweep sweep =
        sweep(
            "distance --d-in 0.1:0.9:0.1 --d-out 0:1:0.25 --n " + pick(200, 100), pick(1000, 100));
    return Exhibit.ofCapacities(
        "borra-2",
        "Borra et al., figure 2: the distance-based capacity",
        sweep.points(),
        estimates ->
            new Shown(
                new CapacityPlot(sweep, "d-in").of(estimates, 0, 1, List.of()),
                "Lines are Borra 32. Marks are proved thresholds of binary patterns, "
                    + sample(estimates)
                    + ".",
                largestDeviation(estimates)));
  }

  private Exhibit<Estimate> lopezPairs() {
    Sweep sweep = sweep("pairs --overlap -0.95,-0.8:0.8:0.2,0.95 --n 100", pick(1000, 100));
    Sweep inset = sweep("pairs --overlap -0.95 --n 100 --method learning-time", pick(1000, 60));
    return Exhibit.ofCapacities(
        "lopez-1",
        "López et al., figure 1: pairs with overlap R",
        Stream.concat(sweep.points().stream(), inset.points().stream()).toList(),
        estimates -> {
          Estimate timed = estimates.getLast();
          Figure curve = CurvePlot.of("learning time at R = -0.95", inset, List.of(timed));
          return new Shown(
              new CapacityPlot(sweep, "overlap").of(estimates, -1, 1, List.of()).withInset(curve),
              "The line is López 10. Marks are proved thresholds of Gaussian pairs, %s. The inset extrapolates the perceptron rule's learning time to %s; the theory is %s."
                  .formatted(
                      sample(estimates),
                      Measurements.measured(timed.capacity(), ""),
                      Text.decimals(timed.theory().orElseThrow().value(), 4)),
              largestDeviation(estimates),
              CapacityView.curveRows(timed));
        });
  }

  private Exhibit<Estimate> lopezLargeTuples() {
    int size = pick(40, 10);
    int patterns = pick(600, 200);
    Sweep grid =
        sweep("tuples --size " + size + " --c -0.7,0,1,2.5,4.5 --kappa 0,0.2,1,2", pick(100, 30));
    // Each N makes about the same number of tuples fit, which is what the finite-size shift depends
    // on.
    List<Arguments> points = new ArrayList<>();
    for (Arguments point : grid.points()) {
      double load = Catalogue.read(point).capacity(point.number("kappa")).orElseThrow().value();
      points.add(point.with("n", Long.toString(Math.round(patterns / load))));
    }
    return Exhibit.ofCapacities(
        "lopez-2",
        "López et al., figure 2: large tuples with c = R m",
        points,
        estimates ->
            new Shown(
                new CapacityPlot(new Sweep(points, grid.varied()), "c")
                    .of(estimates, -1, 5, List.of("size")),
                "Lines are López 19 and 20 for m → ∞, with the sign in 20 mended. Marks are proved thresholds of tuples of %d, %d instances each, at the N where about %d patterns fit. Deviations are from the theory for that m."
                    .formatted(size, estimates.getFirst().instances(), patterns),
                largestDeviation(estimates)));
  }

  private Exhibit<Estimate> tuples() {
    List<Arguments> points = new ArrayList<>();
    for (int size : new int[] {2, 3, 5, 10}) {
      String overlaps = Text.digits(-0.8 / (size - 1), 2) + ",0.1:0.9:0.2";
      points.addAll(
          sweep(
                  "tuples --size " + size + " --overlap " + overlaps + " --n " + pick(200, 50),
                  pick(300, 60))
              .points());
    }
    return Exhibit.ofCapacities(
        "tuples",
        "Tuples of m patterns: the whole curves between López's limits",
        points,
        estimates -> {
          Figure figure =
              new CapacityPlot(new Sweep(points, List.of("size", "overlap")), "overlap")
                  .of(estimates, -1, 0.95, List.of());
          return new Shown(
              figure,
              "Each curve runs from 2m/(2m - 1) at R = -1/(m - 1) towards 2m at R = 1. Marks are proved thresholds of Gaussian tuples, "
                  + sample(estimates)
                  + ".",
              largestDeviation(estimates));
        });
  }

  private Exhibit<Estimate> sequences() {
    List<Arguments> points = new ArrayList<>();
    for (String inputs : List.of("binary", "gaussian")) {
      points.addAll(
          sweep("sequence --inputs " + inputs + " --n 25,50,100,200", pick(4000, 300)).points());
    }
    return Exhibit.ofCapacities(
        "sequences", "Patterns cut from a sequence", points, Exhibits::showSequences);
  }

  private static Shown showSequences(List<Estimate> estimates) {
    List<Series> series = new ArrayList<>();
    StringBuilder caption =
        new StringBuilder(
            "No theory is known, so deviations are from the values that López et al. quote (solid lines), allowing 0.005 for their rounding.");
    double deviation = 0;
    for (int kind = 0; kind < QUOTED.length; kind++) {
      List<Estimate> own =
          estimates.subList(kind * estimates.size() / 2, (kind + 1) * estimates.size() / 2);
      Extrapolation limit = Extrapolation.of(own);
      double quoted = QUOTED[kind];
      String inputs = own.getFirst().experiment().ensemble().inputs().toString();
      List<Point> marks =
          own.stream().map(it -> CapacityPlot.mark(1.0 / it.experiment().dimension(), it)).toList();
      series.addAll(Fits.series(inputs, kind, marks, limit));
      series.add(
          Series.curve(
              "",
              Style.LINE,
              kind,
              0,
              1.0 / own.getFirst().experiment().dimension(),
              1,
              _ -> quoted));
      caption.append(
          " For "
              + inputs
              + " values and N → ∞ (dashed): "
              + Measurements.measured(limit.capacity(), "")
              + ", against "
              + quoted
              + ".");
      double miss = Math.abs(limit.capacity().value() - quoted);
      deviation = Math.max(deviation, miss / Math.hypot(limit.capacity().stderr(), 0.005));
    }
    Figure figure = new Figure("", "1/N", CapacityPlot.label(estimates.getFirst()), series);
    return new Shown(figure, caption.toString(), deviation);
  }

  private Exhibit<Estimate> perceptron() {
    String ensemble = "distance --d-in 0.1 --d-out 0 --n " + pick(200, 50);
    int instances = pick(200, 60);
    List<Arguments> points = new ArrayList<>(sweep(ensemble, instances).points());
    String epochs = quick ? "10,100,1000" : "10,30,100,300,1000,3000,10000";
    points.addAll(
        sweep(ensemble + " --method perceptron --max-epochs " + epochs, instances).points());
    return Exhibit.ofCapacities(
        "perceptron",
        "How far the perceptron rule reads low",
        points,
        estimates -> {
          List<Point> marks = new ArrayList<>();
          for (int k = 1; k < points.size(); k++) {
            marks.add(
                new Point(
                    Math.log10(points.get(k).number("max-epochs")),
                    estimates.get(k).alpha(),
                    estimates.get(k).stderr()));
          }
          Estimate proved = estimates.getFirst();
          double theory = proved.theory().orElseThrow().value();
          double to = marks.getLast().x();
          List<Series> series =
              List.of(
                  new Series("perceptron rule", Style.MARKS, 1, marks),
                  Series.curve("proved", Style.DASHES, 0, 1, to, 1, _ -> proved.alpha()),
                  Series.curve("theory", Style.LINE, Series.BLACK, 1, to, 1, _ -> theory));
          return new Shown(
              new Figure("", "log10 of the epoch limit", CapacityPlot.label(proved), series),
              "Borra's protocol at d_in = 0.1 and D_out = 0, %s. It reads %s%% low at the shortest limit and %s%% at the longest, so here a large deviation is the point. The same instances' proved thresholds give %s."
                  .formatted(
                      sample(estimates),
                      Text.decimals(100 * (1 - marks.getFirst().y() / theory), 0),
                      Text.decimals(100 * (1 - marks.getLast().y() / theory), 0),
                      Measurements.measured(proved.capacity(), "")),
              largestDeviation(estimates));
        });
  }

  private Exhibit<Estimate> binary() {
    Sweep sweep =
        sweep(
            "distance --weights binary --d-in 0.2:0.8:0.2 --d-out 0,0.5,1 --n " + pick(35, 15),
            pick(100, 50));
    return Exhibit.ofCapacities(
        "binary",
        "Binary weights: the load below which two sets can be stored",
        sweep.points(),
        estimates ->
            new Shown(
                new CapacityPlot(sweep, "d-in").of(estimates, 0.02, 0.98, List.of()),
                "Lines are the load at which the replica entropy vanishes. Marks are thresholds by enumeration, "
                    + sample(estimates)
                    + ". So small an N shifts them by the order of 1/N.",
                largestDeviation(estimates)));
  }

  private int pick(int full, int small) {
    return quick ? small : full;
  }

  private Sweep sweep(String line, int instances) {
    boolean searched = !line.contains("--method") && !line.contains("--weights");
    String options = searched ? line + " --resolution " + Options.ADAPTIVE : line;
    return Sweep.of(Exhibit.options(options, instances, seed), new CapacityExperiment().options());
  }

  private static String sample(List<Estimate> estimates) {
    Estimate first = estimates.getFirst();
    return "with N = "
        + first.experiment().dimension()
        + " and "
        + first.instances()
        + " instances a point";
  }

  private static double largestDeviation(List<Estimate> estimates) {
    return estimates.stream()
        .mapToDouble(estimate -> Math.abs(estimate.deviation()))
        .max()
        .orElseThrow();
  }
}
