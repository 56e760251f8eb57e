package percap.cli.study;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.function.Consumer;
import percap.cli.options.CommandOptions;
import percap.cli.options.Invocation;
import percap.internal.records.Outcome;
import percap.internal.study.BracketStudy;
import percap.internal.study.Campaign;
import percap.internal.study.Study;
import percap.io.proof.ProofFolder;
import percap.io.run.RunFolder;

/** Keeps a run's outcomes where the command line asks: in a run folder, and their proofs beside. */
final class Storage implements AutoCloseable {
  private final Optional<ProofFolder> proofs;
  private final Optional<RunFolder> folder;

  /** Hands the campaign what is stored. An instance whose proofs are missing is solved again. */
  Storage(Invocation invocation, Campaign<?> campaign) throws IOException {
    List<? extends Study<?>> studies = campaign.studies();
    proofs =
        invocation.has(CommandOptions.PROOFS)
            ? Optional.of(
                ProofFolder.open(
                    invocation.outputFolder("proofs"),
                    studies.stream().<SequencedMap<String, Object>>map(Study::describe).toList()))
            : Optional.empty();
    Consumer<Outcome> restore =
        outcome -> {
          if (proofs.isEmpty()
              || proofs
                  .get()
                  .covers(
                      outcome.task().point(),
                      outcome.task().instance(),
                      BracketStudy.threshold(outcome))) {
            campaign.restore(outcome);
          }
        };
    folder =
        invocation.has(CommandOptions.OUT)
            ? Optional.of(
                RunFolder.open(
                    invocation.outputFolder("out"), campaign.experiment(), studies, restore))
            : Optional.empty();
  }

  void add(List<Outcome> outcomes) {
    if (proofs.isPresent()) {
      for (Outcome outcome : outcomes) {
        if (outcome.proofs() != null) {
          proofs
              .get()
              .write(
                  outcome.task().point(),
                  outcome.task().instance(),
                  BracketStudy.threshold(outcome));
        }
      }
    }
    folder.ifPresent(it -> it.append(outcomes));
  }

  /** What a user who has stopped the run should know. */
  String hint() {
    return folder.isPresent() ? "the same command resumes" : "without `out`, nothing was stored";
  }

  @Override
  public void close() throws IOException {
    if (folder.isPresent()) {
      try (RunFolder open = folder.get()) {
        // An estimate from a stopped run may have added facts.
        open.append(List.of());
      }
    }
  }
}
