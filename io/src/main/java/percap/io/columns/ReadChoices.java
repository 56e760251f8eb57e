package percap.io.columns;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** The options that the readers of rows and columns heed. {@code ReadOptions} describes each. */
public interface ReadChoices {
  Optional<String> label();

  Optional<Path> labels();

  boolean transpose();

  Optional<Boolean> header();

  List<String> ignore();

  List<String> keep();

  Optional<Character> decimal();

  Optional<Character> separator();

  boolean dropMissing();
}
