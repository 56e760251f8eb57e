package percap.cli.options;

import java.io.IOException;

/** A subcommand. */
public interface Command {
  String name();

  /** Declares its options and its help. */
  void declare(Syntax syntax);

  /** Returns the exit status. */
  int run(Invocation invocation) throws IOException;
}
