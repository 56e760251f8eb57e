package percap.cli.data;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import percap.cli.options.DataOptions;
import percap.cli.options.Invocation;
import percap.cli.options.Sweep;
import percap.cli.options.Syntax;
import percap.cli.study.Experiment;
import percap.cli.study.View;
import percap.ensemble.Arguments;
import percap.internal.options.Option;
import percap.internal.options.Options;
import percap.internal.projection.Clouds;
import percap.internal.projection.ManifoldStudy;
import percap.internal.study.Study;
import percap.io.BadFile;
import percap.io.data.DataFile;
import percap.io.data.Dataset;
import percap.io.data.ReadOptions;
import percap.manifold.ManifoldEstimate;
import percap.study.Sampling;

/** {@code percap manifolds}. */
public final class ManifoldExperiment implements Experiment<ManifoldEstimate> {
  @Override
  public String name() {
    return "manifolds";
  }

  @Override
  public void introduce(Syntax syntax) {
    syntax
        .description(
            "Measure the capacity of labelled point clouds, by random dichotomies and projections.",
            "Each trial's critical dimension is exact, with a checked proof on each side.")
        .names(
            "FILE",
            "1..*",
            "Data files. Each of their arrays gives a result, from the same dichotomies.")
        .examples(
            "faces.mat --trials 30",
            "faces.mat --per-class 2,4,8 --seed 1:5:1 --csv",
            "layers.npz --array conv1,conv2,fc --per-class 20 --plot layers.png");
  }

  @Override
  public String sample() {
    return "CLOUDS --per-class 2,3";
  }

  @Override
  public List<Option<?>> options() {
    return DataOptions.after(
        Options.PER_CLASS,
        Options.SHUFFLE_LABELS,
        Options.SEED.described(
            "Fixes the dichotomies, the projections and any subsample (default 1)."));
  }

  @Override
  public Option<Integer> count() {
    return Options.TRIALS;
  }

  @Override
  public Study<ManifoldEstimate> study(Arguments point) {
    return ManifoldStudy.stored(point, ManifoldEstimate::new);
  }

  @Override
  public Schedule<ManifoldEstimate> schedule(Invocation invocation, Sweep sweep) {
    Arguments given = invocation.given;
    if (invocation.has(Options.PRECISION)) {
      given.either("trials", "precision");
    }
    Sampling sampling =
        Sampling.read(
            Options.TRIALS
                .find(given)
                .map(count -> given.with("instances", count.toString()))
                .orElse(given));
    ReadOptions options = ReadOptions.of(given);
    List<Dataset> sets = new ArrayList<>();
    for (String file : invocation.names) {
      DataFile.list(Path.of(file), options).forEach(source -> sets.add(withClasses(source.get())));
    }
    List<Clouds> clouds =
        sets.stream()
            .map(data -> Clouds.of(DataOptions.samples(data, given), data.classOf()))
            .toList();
    List<Arguments> points = new ArrayList<>();
    List<Study<ManifoldEstimate>> studies = new ArrayList<>();
    for (Arguments point : sweep.points()) {
      for (int k = 0; k < sets.size(); k++) {
        Dataset data = sets.get(k);
        Clouds drawn =
            clouds
                .get(k)
                .with(
                    Options.SEED.read(point),
                    Options.PER_CLASS.read(point),
                    Options.SHUFFLE_LABELS.read(point));
        Study<ManifoldEstimate> study =
            ManifoldStudy.of(drawn, data.name(), sampling, ManifoldEstimate::new);
        study.facts().add(ManifoldView.READ, data.summary());
        study.facts().addNotes(0, data.notes());
        studies.add(study);
        points.add(Arguments.of(study.parameters()));
      }
    }
    return new Schedule<>(Sweep.recover(points, options()), studies);
  }

  @Override
  public Set<String> derived() {
    return ManifoldStudy.DATA_KEYS;
  }

  @Override
  public boolean readsFiles() {
    return true;
  }

  @Override
  public View<ManifoldEstimate> view() {
    return new ManifoldView();
  }

  private static Dataset withClasses(Dataset data) {
    if (data.classes().size() < 2) {
      throw new BadFile(
          data.name() + ": " + data.label() + " has one class; a dichotomy needs two or more");
    }
    return data;
  }
}
