package percap.cli;

import percap.cli.options.Command;
import percap.cli.options.ExitStatus;
import percap.cli.options.Invocation;
import percap.cli.options.Syntax;
import picocli.AutoComplete;

/** {@code percap completion}. */
final class CompletionCommand implements Command {
  @Override
  public String name() {
    return "completion";
  }

  @Override
  public void declare(Syntax syntax) {
    syntax.description(
        "Write a script that makes bash or zsh complete percap's commands.",
        "To use it: source <(percap completion)");
  }

  @Override
  public int run(Invocation invocation) {
    // picocli knows file arguments by their type, and ours are all text. Without the lines that
    // turn the shell's default off, file names are offered wherever nothing else fits.
    AutoComplete.bash("percap", Main.parser())
        .lines()
        .filter(line -> !line.contains("compopt +o default"))
        .forEach(line -> invocation.out.print(line + "\n"));
    return ExitStatus.ANSWERED;
  }
}
