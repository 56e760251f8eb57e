package percap.cli.capacity;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ForkJoinPool;
import java.util.function.Supplier;
import percap.cli.options.CommandOptions;
import percap.cli.options.DataOptions;
import percap.cli.options.Invocation;
import percap.ensemble.Arguments;
import percap.internal.external.FileCapacityStudy;
import percap.internal.external.FileCapacityStudy.Instance;
import percap.internal.options.Options;
import percap.internal.packing.PackedRows;
import percap.internal.records.Checksum;
import percap.internal.weights.WeightKind;
import percap.internal.work.Runner;
import percap.io.BadFile;
import percap.io.data.DataFile;
import percap.io.data.Dataset;
import percap.io.data.ReadOptions;
import percap.patterns.Samples;

/** The instances of one N that a command line's files hold. Each is read when it is needed. */
final class InstanceFiles {
  /** What one reading of an instance shows. */
  private record Survey(String name, int rows, int features, String checksum) {}

  private final Arguments given;
  private final List<Supplier<Dataset>> sources;
  private final Survey first;
  private final Optional<String> checksum;

  /** Whether notes must say which instance they are about. */
  private final boolean several;

  private InstanceFiles(
      Arguments given,
      List<Supplier<Dataset>> sources,
      Survey first,
      Optional<String> checksum,
      boolean several) {
    this.given = given;
    this.sources = sources;
    this.first = first;
    this.checksum = checksum;
    this.several = several;
  }

  /**
   * One for each N, from the smallest. A run folder must know its data, and a fit or a plan their
   * sizes, so for those all instances are read once beforehand.
   */
  static List<InstanceFiles> of(Invocation invocation) {
    Arguments given = invocation.given;
    ReadOptions options = ReadOptions.of(given);
    List<Supplier<Dataset>> sources = new ArrayList<>();
    Set<Path> seen = new HashSet<>();
    for (String name : invocation.names) {
      Path file = Path.of(name);
      if (!seen.add(file.toAbsolutePath().normalize())) {
        throw new BadFile(
            file, "is given twice, which would count its instances twice and shrink the error");
      }
      sources.addAll(DataFile.instances(file, options));
    }
    boolean several = sources.size() > 1;
    Dataset start = sources.getFirst().get();
    sources.set(0, () -> start);
    Survey first =
        new Survey(start.name(), start.samples().count(), start.samples().dimension(), "");
    boolean fit = invocation.has(CommandOptions.EXTRAPOLATE);
    if (!fit && !invocation.has(CommandOptions.OUT) && !invocation.has(CommandOptions.DRY_RUN)) {
      return List.of(new InstanceFiles(given, sources, first, Optional.empty(), several));
    }
    List<Survey> surveys;
    try (ForkJoinPool pool = new ForkJoinPool(invocation.localThreads())) {
      long bytes = (long) (2 * PackedRows.mostBytes(first.rows, first.features));
      surveys =
          Runner.map(
              pool, sources.size(), bytes, k -> survey(sources.get(k).get(), given), () -> {});
    }
    Map<Integer, List<Integer>> bySize = new TreeMap<>();
    for (int k = 0; k < surveys.size(); k++) {
      Survey survey = surveys.get(k);
      if (!fit) {
        requireFeatures(survey.name, survey.features, first);
      }
      bySize.computeIfAbsent(survey.features, _ -> new ArrayList<>()).add(k);
    }
    return bySize.values().stream()
        .map(own ->
            new InstanceFiles(
                given,
                own.stream().map(sources::get).toList(),
                surveys.get(own.getFirst()),
                Optional.of(Checksum.of(own.stream().map(k -> surveys.get(k).checksum).toList())),
                several))
        .toList();
  }

  /** A point of the sweep, with what says which data it is of. */
  Arguments describe(Arguments point) {
    Arguments described =
        point
            .with(Options.N.name(), Integer.toString(first.features))
            .with(FileCapacityStudy.AVAILABLE, Integer.toString(sources.size()));
    return checksum.map(sum -> described.with(FileCapacityStudy.CHECKSUM, sum)).orElse(described);
  }

  /** Those of the first instance. */
  int rows() {
    return first.rows;
  }

  Instance read(int number) {
    Dataset data = sources.get(number).get();
    requireFeatures(data.name(), data.samples().dimension(), first);
    String prefix = several ? data.name() + ": " : "";
    return new Instance(
        DataOptions.samples(data, given),
        signs(data, given),
        data.notes().stream().map(note -> prefix + note).toList());
  }

  private static Survey survey(Dataset data, Arguments given) {
    Samples samples = data.samples();
    return new Survey(
        data.name(),
        samples.count(),
        samples.dimension(),
        Checksum.of(samples, signs(data, given)));
  }

  /** Its labels, once it is known that the weights can take its features. */
  private static int[] signs(Dataset data, Arguments given) {
    if (WeightKind.of(Options.WEIGHTS.read(given)).isExhaustive()) {
      DataOptions.requireSigns(data, "binary weights take");
    }
    return data.signs(DataOptions.POSITIVE.find(given));
  }

  private static void requireFeatures(String name, int features, Survey first) {
    if (features != first.features) {
      throw new BadFile(
          "%s: has %d features, but %s has %d; give the files of one N at a time, or `extrapolate`"
              .formatted(name, features, first.name, first.features));
    }
  }
}
