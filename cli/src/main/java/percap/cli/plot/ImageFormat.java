package percap.cli.plot;

import de.erichseifert.vectorgraphics2d.VectorGraphics2D;
import de.erichseifert.vectorgraphics2d.svg.SVGProcessor;
import de.erichseifert.vectorgraphics2d.util.PageSize;
import java.awt.Graphics2D;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import javax.imageio.ImageIO;
import percap.io.AtomicFile;

/** The files that a figure can be written to. Neither needs a display. */
public enum ImageFormat {
  /** 2000 by 1300 pixels: enough for print. */
  PNG {
    @Override
    void write(Figure figure, OutputStream out) throws IOException {
      BufferedImage image =
          new BufferedImage(2 * Painter.WIDTH, 2 * Painter.HEIGHT, BufferedImage.TYPE_INT_RGB);
      Graphics2D graphics = image.createGraphics();
      graphics.scale(2, 2);
      Painter.paint(figure, graphics);
      ImageIO.write(image, "png", out);
    }
  },
  SVG {
    @Override
    void write(Figure figure, OutputStream out) throws IOException {
      VectorGraphics2D graphics = new VectorGraphics2D();
      Painter.paint(figure, graphics);
      new SVGProcessor()
          .getDocument(graphics.getCommands(), new PageSize(Painter.WIDTH, Painter.HEIGHT))
          .writeTo(out);
    }
  };

  public void write(Figure figure, Path file) throws IOException {
    AtomicFile.write(file, out -> write(figure, out));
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
