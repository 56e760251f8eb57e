package percap.cli.plot;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import percap.cli.options.Invocation;
import percap.io.output.OutputFile;

/** Where {@code --plot} is to draw. */
public record PlotFile(OutputFile file, ImageFormat format) {
  /** Checks, before any work is done, that the plot can be made. */
  public static Optional<PlotFile> of(Invocation invocation) throws IOException {
    if (!invocation.given.has("plot")) {
      return Optional.empty();
    }
    ImageFormat format = invocation.format("plot", List.of(ImageFormat.values()));
    OutputFile file =
        new OutputFile(Path.of(invocation.given.text("plot")), "--plot", format::isSignature);
    file.requireReplaceable();
    ImageFormat.requireFonts();
    return Optional.of(new PlotFile(file, format));
  }

  public void draw(Figure figure) throws IOException {
    format.write(figure, file);
  }
}
