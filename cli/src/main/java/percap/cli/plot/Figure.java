package percap.cli.plot;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a plot shows. An inset takes the upper left corner. */
public record Figure(
    String title, String xLabel, String yLabel, List<Series> series, @Nullable Figure inset) {
  public Figure(String title, String xLabel, String yLabel, List<Series> series) {
    this(title, xLabel, yLabel, series, null);
  }

  public Figure withTitle(String title) {
    return new Figure(title, xLabel, yLabel, series, inset);
  }

  public Figure withInset(Figure inset) {
    return new Figure(title, xLabel, yLabel, series, inset);
  }

  public Figure with(Series more) {
    List<Series> all = new ArrayList<>(series);
    all.add(more);
    return new Figure(title, xLabel, yLabel, all, inset);
  }
}
