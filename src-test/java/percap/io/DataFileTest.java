package percap.io;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static percap.io.Texts.options;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import percap.io.data.DataFile;
import percap.io.data.Dataset;

/** A source is a fixture's name, or else a file's text with ~ for a line break. */
class DataFileTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          1.5,2,a~0,-3,b|
          Title;;~~x;y;kind~1,5;2;a~;;~0;-3;b;|
          ,x,y,kind~0,1.5,2,a~1,0,-3,b|
          x y kind~r1 1.5  2 a~r2 0 -3 b|
          0,1,label~1.5,2,a~0,-3,b|
          kind,id,x,y~a,p,1.5,2~b,q,0,-3|label=kind ignore=id
          x,1.5,0~y,2,-3~kind,a,b|transpose=true
          a,1.5,2~b,0,-3|
          x,kind,y~1.5,a,2~0,b,-3|
          x,y,class,remark~1.5,2,0,fine~0,-3,1,|
          x,y,kind,notes~1.5,2,a,~0,-3,b,|
          x,unused,y,kind~1.5,,2,a~0,,-3,b|
          x,y,kind~-,-,~1.5,2,a~0,-3,b|
          ,x,y,kind~0,1.5,2,a~1,0,-3,b~Total,1.5,-1,|
          x,y,kind~1.5,2,a~0,-3,b~~Source: a survey, 2020~* estimated,,|
          ```csv~x,y,kind~1.5,2,a~0,-3,b~```|
          -1 2:2 1:1.5~+1 2:-3|
          0 0:1.5 1:2~1.0 1:-3 # remark|
          """)
  void readsText(String source, String options) throws IOException {
    Dataset data = DataFile.read(file(source), options(options));
    assertThat(row(data, 0)).containsExactly(1.5, 2);
    assertThat(row(data, 1)).containsExactly(0, -3);
    assertThat(data.classOf()).containsExactly(0, 1);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          id,x,y~p,1,0~q,2,1~r,3,0|column 3 'y'|column 1 'id' has another name in each row
          x,kind,y~1,a,0.5~2,b,1~3,a,0|column 2 'kind'|column 2 'kind' was taken as the label
          label,x,z~1,0,5~0,2,5~1,3,6|column 1 'label'|column 1 'label' was taken as the label
          1,a~2,b~3,a~mean,|column 2|skipped 1 footer line: line 4
          """)
  void saysWhatItAssumed(String source, String label, String note) throws IOException {
    Dataset data = DataFile.read(file(source), options(null));
    assertThat(data.label()).isEqualTo(label);
    assertThat(data.samples().count()).isEqualTo(3);
    assertThat(data.notes()).singleElement().asString().startsWith(note);
  }

  @Test
  void aColumnNamedLabelGoesBeforeMeasurementsInTheLast() throws IOException {
    String rows =
        IntStream.range(0, 12).mapToObj(i -> "~" + i % 2 + ",7," + i + ".5").collect(joining());
    Dataset data = DataFile.read(file("label,a,b" + rows), options(null));
    assertThat(data.classes()).containsExactly("0", "1");
    assertThat(row(data, 3)).containsExactly(7, 3.5);
  }

  @ParameterizedTest
  @CsvSource({
    "table.npy,,1",
    "csr.npz,,1",
    "csc.npz,,1",
    "coo.npz,,1",
    "sparse73.mat,,1",
    "struct.mat,,2",
    "struct.mat,label=set/names array=set/net/cube,1",
    "layers.npz,,15",
    "layers.npz,label=names array=cube,1",
    "layers.mat,,4",
    "layers.mat,label=names array=cube,1",
    "layers.mat,label=letters array=cube,1",
    "layers73.mat,,3",
    "layers73.mat,label=names array=cube,1",
    "layers.h5,,3",
    "layers.h5,label=names array=swapped,1",
    "edges.npz,array=turned transpose=true,1"
  })
  void readsArrays(String source, String options, int count) throws IOException {
    var layers = DataFile.list(file(source), options(options));
    assertThat(layers).hasSize(count);
    for (Supplier<Dataset> layer : layers) {
      Dataset data = layer.get();
      assertThat(row(data, 2)).as(data.name()).containsExactly(12, 13, 14, 15, 16, 17);
      assertThat(data.classes()).hasSize(2);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"edges.npz", "edges.mat", "edges.h5"})
  void valuesAreExactOrRefused(String source) throws IOException {
    Path file = file(source);
    Map.of("u8", 255.0, "u32", 0x1p32 - 1, "i16", -2.0, "truth", 1.0)
        .forEach((array, value) ->
            assertThat(row(DataFile.read(file, options("array=" + array)), 0))
                .containsExactly(value));
    Map.of(
            "huge",
            "2^53",
            "uhuge",
            "2^53",
            "complex",
            "is complex",
            "nan",
            "row 2, column 3",
            "turned",
            "`transpose`")
        .forEach((array, words) ->
            assertThatThrownBy(() -> DataFile.read(file, options("array=" + array)))
                .isInstanceOf(BadFile.class)
                .hasMessageContaining(words));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          1,?,a~2,3,b~4,5,a||line 1, column 2
          oops,1,a~2,3,b~4,5,a||line 1, column 1
          1,2,a~2,3,b~4,a||ragged: line 3
          1,2,a~see below~2,3,b~4,5,a||line 2, 'see below', is no row
          1,2,a~2,3,b~Total,3,~4,5,a||line 3, 'Total,3,', is no row
          1,2,a~2,3,b~4,5,a~6,7||ragged: line 4
          a,1,2~b,2,3~a,4,5~b,?,?||line 4, column 2
          a,1,2~b,2,3~a,4,5~b||ragged: line 4
          m,0~f,1~m,0~f,1~m,1~f,0~m,0~f,1~m,0~f,1~m,1||`label` or `ignore`
          m,1,a~f,2,b~m,3,a||`label` or `ignore`
          x,z,kind~1,2,~3,4,~5,6,||where a label belongs
          1,5;2;a~2.5;3;b||one decimal mark
          1,500;2;a~2;3;b||`decimal=
          1,2,a~2,3,~4,5,b||where a label belongs
          1 1:2 1:3~0 1:1||already has that index
          1 999999999:2~0 1:1||would need
          edges.npz|array=pickled|pickled objects
          """)
  void refuses(String source, String options, String words) {
    assertThatThrownBy(() -> DataFile.read(file(source), options(options)))
        .isInstanceOf(BadFile.class)
        .hasMessageContaining(words);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "table.npy",
        "layers.npz",
        "edges.mat",
        "struct.mat",
        "layers.h5",
        "layers73.mat",
        "sparse73.mat",
        "coo.npz",
        "k,x,y,z~-,-,-,~a,1,2,~b,3,4,~Total,4,6,",
        "T~,x,\"y\",k~0,1.5,2,a~1,0,-3,b~2,1,1,a",
        "-1 2:2 1:1.5~+1 2:-3 3:1"
      })
  void damageGivesOnlyRefusals(String source) throws IOException {
    byte[] intact = Files.readAllBytes(file(source));
    byte[] likely = ",;: \n\"#-.e019()".getBytes(UTF_8);
    Random random = new Random(1);
    // HDF5 files are slow to open.
    int trials = source.matches(".*(h5|73.mat)") ? 100 : 500;
    for (int trial = 0; trial < trials; trial++) {
      byte[] bytes =
          Arrays.copyOf(intact, trial % 5 == 0 ? 1 + random.nextInt(intact.length) : intact.length);
      for (int k = random.nextInt(4); k >= 0; k--) {
        bytes[random.nextInt(bytes.length)] =
            trial % 3 == 0 ? (byte) random.nextInt(256) : likely[random.nextInt(likely.length)];
      }
      try {
        DataFile.list(
                Files.write(folder.resolve("damaged"), bytes),
                options(trial % 7 == 0 ? "transpose=true" : null))
            .forEach(layer -> assertThat(layer.get().classes()).isNotEmpty());
      } catch (BadFile refusal) {
        assertThat(refusal.getMessage()).hasLineCount(1);
      }
    }
  }

  private Path file(String source) throws IOException {
    try (var fixture =
        source.contains("~") ? null : DataFileTest.class.getResourceAsStream("/data/" + source)) {
      return Files.write(
          folder.resolve("data"),
          fixture == null ? source.replace('~', '\n').getBytes(UTF_8) : fixture.readAllBytes());
    }
  }

  private static double[] row(Dataset data, int index) {
    double[] row = new double[data.samples().dimension()];
    data.samples().row(index, row);
    return row;
  }
}
