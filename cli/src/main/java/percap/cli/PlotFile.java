package percap.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import percap.cli.plot.Figure;
import percap.cli.plot.ImageFormat;

/** Where {@code --plot} is to draw. */
record PlotFile(Path file, ImageFormat format) {
  /** Checks, before any work is done, that the plot can be made. */
  static Optional<PlotFile> of(Invocation invocation) throws IOException {
    if (!invocation.given.has("plot")) {
      return Optional.empty();
    }
    ImageFormat format = invocation.format("plot", List.of(ImageFormat.values()));
    Path file = invocation.outputFile("plot");
    ImageFormat.requireFonts();
    return Optional.of(new PlotFile(file, format));
  }

  void draw(Figure figure) throws IOException {
    format.write(figure, file);
  }
}
