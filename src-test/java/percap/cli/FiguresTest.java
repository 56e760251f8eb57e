package percap.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class FiguresTest {
  private static final int FIRST_SERIES = 0xFF0072B2;

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "capacity independent -n 10",
        "capacity independent -n 10,20 --instances 1",
        "capacity independent -n 10,20 --kappa 0,1 --extrapolate",
        "capacity tuples --size 2,5 --c 1 -n 10",
        "capacity sequence -n 10 --kappa 0,1",
        "capacity independent -n 20 --method perceptron --max-epochs 10,100",
        "capacity independent -n 30 --method learning-time --max-epochs 300",
        "theory distance --alpha 1:2:0.1 --d-out 0"
      })
  void everyKindOfRunCanBePlotted(String line) throws IOException {
    Path file = folder.resolve("plot.PNG");
    Run.ok(line + " --plot " + file);
    BufferedImage image = ImageIO.read(file.toFile());
    int[] pixels =
        image.getRGB(0, 0, image.getWidth() * 3 / 4, image.getHeight(), null, 0, image.getWidth());
    assertThat(Arrays.stream(pixels).filter(pixel -> pixel == FIRST_SERIES).count())
        .isGreaterThan(100);
  }

  @Test
  void reproduceWritesEveryFigureWithItsDataAndKeepsThemInTheIndex() throws IOException {
    List<JsonNode> figures = Run.json("reproduce --quick --out " + folder);
    Run.ok("reproduce sequences --quick --seed 2 --out " + folder);
    String page = Files.readString(folder.resolve("index.html"));
    assertThat(figures).hasSize(9);
    assertThat(page.lines().filter(line -> line.contains("Largest deviation"))).hasSize(9);
    for (JsonNode figure : figures) {
      String name = figure.get("name").asString();
      assertThat(page).contains(name + ".png", name + ".csv");
      assertThat(folder.resolve(name + ".svg")).content().contains("<svg");
      assertThat(Files.readAllLines(folder.resolve(name + ".csv")))
          .hasSize(1 + figure.get("points").asInt());
      assertThat(figure.get("largest_deviation").asDouble() < 4)
          .isEqualTo(!name.equals("perceptron"));
    }
  }

  @Test
  void reproduceLeavesAnotherIndexAlone() throws IOException {
    Path page = Files.writeString(folder.resolve("index.html"), "mine");
    Run.refused("reproduce --quick --out " + folder, "index.html");
    assertThat(page).hasContent("mine");
  }
}
