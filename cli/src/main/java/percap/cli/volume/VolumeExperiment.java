package percap.cli.volume;

import java.util.List;
import percap.cli.options.Syntax;
import percap.cli.study.Experiment;
import percap.cli.study.View;
import percap.ensemble.Arguments;
import percap.internal.options.Catalogue;
import percap.internal.options.Option;
import percap.internal.options.Options;
import percap.internal.study.Study;
import percap.volume.Volume;
import percap.volume.VolumeEstimate;

/** {@code percap volume}. */
public final class VolumeExperiment implements Experiment<VolumeEstimate> {
  @Override
  public String name() {
    return "volume";
  }

  @Override
  public void introduce(Syntax syntax) {
    syntax
        .description(
            "Measure the volume of solutions at a load, and for two sets their synaptic distance.",
            "Binary weights are counted exactly, and spherical ones sampled.")
        .ensemble()
        .examples(
            "independent -n 50 --alpha 1",
            "independent -n 10,20,40 --alpha 0.5 --extrapolate",
            "distance --d-in 0.1:0.5:0.1 --d-out 0 -n 40 --alpha 0.5 --instances 20 --plot omega.png",
            "independent -n 25 --alpha 0.8 --weights binary --beta 1,2,4 --json");
  }

  @Override
  public String sample() {
    return "distance --d-in 0.25 --d-out 0 --alpha 0.5 -n 4,8";
  }

  @Override
  public List<Option<?>> options() {
    return Catalogue.options(
        Options.WEIGHTS,
        Options.KAPPA,
        Options.BETA,
        Options.ALPHA,
        Options.EFFORT,
        Options.MAX_HOURS,
        Options.SEED);
  }

  @Override
  public Study<VolumeEstimate> study(Arguments point) {
    return Study.of(Volume.read(point));
  }

  @Override
  public View<VolumeEstimate> view() {
    return new VolumeView();
  }
}
