package percap.cli.plot;

import de.erichseifert.vectorgraphics2d.VectorGraphics2D;
import de.erichseifert.vectorgraphics2d.svg.SVGProcessor;
import de.erichseifert.vectorgraphics2d.util.PageSize;
import java.awt.Graphics2D;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import javax.imageio.ImageIO;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;
import percap.io.output.OutputFile;

/** The files that a figure can be written to. Neither needs a display. */
public enum ImageFormat {
  /** 2000 by 1300 pixels: enough for print. */
  PNG("\\x89PNG.{8}IHDR\0\0\\x07\\xd0\0\0\\x05\\x14\\x08\\x02.{11}IDATx\\^") {
    @Override
    void write(Figure figure, OutputStream out) throws IOException {
      BufferedImage image =
          new BufferedImage(2 * Painter.WIDTH, 2 * Painter.HEIGHT, BufferedImage.TYPE_INT_RGB);
      Graphics2D graphics = image.createGraphics();
      graphics.scale(2, 2);
      Painter.paint(figure, graphics);
      // Given a plain stream, ImageIO would buffer it in a temporary file.
      try (ImageOutputStream buffered = new MemoryCacheImageOutputStream(out)) {
        ImageIO.write(image, "png", buffered);
      }
    }
  },
  SVG(
      "<\\?xml [^>]*>\\s*<!DOCTYPE svg [^>]*>\\s*<svg [^>]* viewBox=\"0 0 1000 650\"[^>]*>\\s*<defs>\\s*<clipPath id=\"clip") {
    @Override
    void write(Figure figure, OutputStream out) throws IOException {
      VectorGraphics2D graphics = new VectorGraphics2D();
      Painter.paint(figure, graphics);
      new SVGProcessor()
          .getDocument(graphics.getCommands(), new PageSize(Painter.WIDTH, Painter.HEIGHT))
          .writeTo(out);
    }
  };

  /** How the files start that percap draws: their size, and the marks of the library's writer. */
  private final Pattern signature;

  ImageFormat(String signature) {
    this.signature = Pattern.compile(signature, Pattern.DOTALL);
  }

  /** Whether a file that starts with these bytes, as Latin-1, is a figure that percap drew. */
  public boolean isSignature(String start) {
    return signature.matcher(start).lookingAt();
  }

  public void write(Figure figure, OutputFile file) throws IOException {
    file.write(out -> write(figure, out));
  }

  abstract void write(Figure figure, OutputStream out) throws IOException;

  /** Fails now, and not after a long run, if this Java cannot draw text. */
  public static void requireFonts() throws IOException {
    try {
      SVG.write(new Figure("title", "x", "y", List.of()), OutputStream.nullOutputStream());
    } catch (RuntimeException | InternalError | LinkageError e) {
      throw new IOException("plots need a font; install fontconfig and one such as DejaVu Sans", e);
    }
  }

  /** The ending of such a file's name, without the dot. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
