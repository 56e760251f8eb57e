package percap.io;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import percap.io.data.Dataset;

/** Which column is the label and which are features, in tables and in arrays. */
class ColumnRolesTest {
  private static final int ROWS = 40;

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          x,y,kind~0,0,a~1,0,a~0,2,b~1,3,b||0,0:a 1,0:a 0,2:b 1,3:b
          X,Y,Z~0,0,1~1,0,1~2,2,0||0,0:1 1,0:1 2,2:0
          group,u,label~0,1,a~1,2,b~1,3,a||0,1:a 1,2:b 1,3:a
          index,u,kind~1.33,1,a~1.5,2,b||1.33,1:a 1.5,2:b
          ,Unnamed: 0,u,cond~0,3,0,a~1,8,1,a~2,15,0,b||0:a 1:a 0:b
          ...1,u,cond~3,0,a~8,1,a~15,0,b||0:a 1:a 0:b
          index,u,cond~3,0,a~8,1,b|ignore=index|0:a 1:b
          index,u,cond~3,0,a~8,1,b|keep=index|3,0:a 8,1:b
          stimulus,u,v~0,1,0~90,0,1~90,1,1|label=stimulus|1,0:0 0,1:90 1,1:90
          cell,u,type,Remarks~c1,1,a,checked~c2,2,a,checked~c3,3,b,checked||1:a 2:a 3:b
          u,sick,Comment~1,0,ok~2,1,ok~3,1,redo||1:0 2:1 3:1
          u,colour,status~1,a,done~2,a,done~3,b,done|label=colour|1:a 2:a 3:b
          u,label~1,a~2,a|label=2|1:a 2:a
          x,y,kind~0,0,a~1,0,a~2,1,b~3,1,b||0,0:a 1,0:a 2,1:b 3,1:b
          x,y,out~0,0,0~0,1,1~1,0,1~1,1,0||0,0:0 0,1:1 1,0:1 1,1:0
          1 2 1~2 3 1~3 3 1~4 1 -1~5 2 -1||1,2:1 2,3:1 3,3:1 4,1:-1 5,2:-1
          sample,u,label~1A,5,a~2A,6,b~3A,7,a||5:a 6:b 7:a
          ,u,label~0a,5,a~1a,6,b~2a,7,a||5:a 6:b 7:a
          1A,5,a~1B,6,b~2A,7,a~2B,8,b||5:a 6:b 7:a 8:b
          """)
  void reads(String text, String options, String expected) {
    assertThat(Texts.show(Texts.read(folder, text, options))).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          stimulus,u,v~0,1,0~0,1,1~90,0,1~90,0,0|column 1 'stimulus' or column 3 'v' may be the label
          y,x1,smoker~0,0.1,1~0,0.2,0~1,0.3,0|`label`
          y,x,smoker~0.7,0.1,1~0.4,0.2,0~1.5,0.3,0|`label`
          target,rt,correct~0,0.1,1~0,0.2,0~1,0.3,0|`label`
          condition,u,correct~a,0.1,1~a,0.2,0~b,0.3,0|`label`
          trial_type,u,correct~0,0.1,1~0,0.2,0~1,0.3,0|`label`
          u,colour,status~1,a,done~2,a,done~3,b,done|`label`
          class,u,label~0,0.1,1~0,0.2,0~1,0.3,0|`label`
          mouse,u,grade~m,1,0~f,2,1~m,3,2~f,4,0|`label` or `ignore`
          index,u,cond~3,0,a~8,1,a~15,0,b|`ignore=1`
          "","X","u","cond"~"1",3,0,"a"~"2",8,1,"b"|`ignore=2`
          u,subject_id,cond~0,7,a~1,7,a~0,9,b|`ignore=2`
          ,u,cond~0.5,0,a~1.5,1,b|`ignore=1`
          u^v^cond~3^0^0^a~8^1^1^a~15^0^1^b|`ignore=1`
          0,7,a~1,5,a~2,7,b~3,1,b~4,2,b|`ignore=1`
          x,y,fold~0.1,0,0~0.2,0,1~0.7,1,1~0.8,1,0|column 2 'y' or column 3 'fold' may be the label
          X,Y,fold~1,0,0~2,0,1~7,1,1~8,1,0|`label`
          current,u,label~1A,5,a~2A,6,b~3A,7,a|line 2, column 1
          3mV,5,a~4mV,6,b~7mV,7,a|line 1, column 1
          dose,u,label~1nM,5,a~10nM,6,b~1uM,7,a~10uM,8,b|line 2, column 1
          sample,u,label~5%,5,a~6%,6,b~7%,7,a|line 2, column 1
          sample,u,label~12 mV,5,a~13 mV,6,b~14 mV,7,a|line 2, column 1
          u,v~1,0~2,0~3,0|only one value
          0.3,1~0.1,1|only one value
          1,5~2,6~3,7|3 different values
          1,0~2,0~3,0~4,0.37|`labels`
          """)
  void refuses(String text, String words) {
    assertThatThrownBy(() -> Texts.read(folder, text, null))
        .isInstanceOf(BadFile.class)
        .hasMessageContaining(words);
  }

  @Test
  void anIndexIsFoundThoughItsRowsWereShuffledOrFiltered() {
    List<IntUnaryOperator> indices =
        List.of(i -> i, i -> 1000 + i, i -> 3 * i / 2, i -> 7 * i % ROWS, i -> 7 * i % 50);
    for (IntUnaryOperator index : indices) {
      IntFunction<double[]> rows = i -> new double[] {index.applyAsInt(i), i % 3, i % 2};
      for (byte[] file : List.of(table("", rows), table("id,u,kind~", rows), array(rows))) {
        assertThatThrownBy(() -> Texts.read(folder, file, null)).hasMessageContaining("`ignore=1`");
        assertThat(Texts.read(folder, file, "ignore=1").samples().dimension()).isEqualTo(1);
        assertThat(Texts.read(folder, file, "keep=1").samples().dimension()).isEqualTo(2);
      }
    }
  }

  @Test
  void aColumnWithAnOrdinaryNameIsAnIndexOnlyIfItCountsTheRows() {
    for (IntUnaryOperator ages : List.<IntUnaryOperator>of(i -> 18 + 3 * i / 2, i -> 7 * i % 50)) {
      byte[] file = table("age,u,kind~", i -> new double[] {ages.applyAsInt(i), i % 3, i % 2});
      assertThat(Texts.read(folder, file, null).samples().dimension()).isEqualTo(2);
    }
    byte[] counted = table("Zeile,u,kind~", i -> new double[] {i + 1, i % 3, i % 2});
    assertThatThrownBy(() -> Texts.read(folder, counted, null)).hasMessageContaining("`ignore=1`");
  }

  @Test
  void aYOfTwoClassesIsNoCoordinateBesideAnXOfFewValues() {
    IntFunction<double[]> rows = i -> new double[] {i % 3, i % 2, i < 20 ? 0 : 1};
    assertThatThrownBy(() -> Texts.read(folder, table("x,y,fold~", rows), null))
        .hasMessageContaining("`label`");
    assertThat(Texts.read(folder, table("x,y,kind~", rows), null).label()).contains("kind");
  }

  @Test
  void sortedValuesWithoutANameAreNoIndex() {
    IntFunction<double[]> rows = i -> new double[] {6 * i + i % 4, i % 3, i % 2};
    for (byte[] file : List.of(table("", rows), array(rows))) {
      assertThat(Texts.read(folder, file, null).samples().dimension()).isEqualTo(2);
    }
  }

  @Test
  void wholeNumbersThatAreMeasuredAreNoIndex() {
    Random random = new Random(1);
    for (int range : new int[] {2, 10, 40, 1000, 1_000_000}) {
      byte[] file = table("", i -> new double[] {random.nextInt(range), i % 3, i % 2});
      assertThat(Texts.read(folder, file, null).samples().dimension()).isEqualTo(2);
    }
  }

  @Test
  void theLastUnitOfALayerIsNoLabel() {
    Random random = new Random(1);
    List<IntFunction<Double>> units =
        List.of(
            _ -> 0.0,
            _ -> 1.0,
            _ -> random.nextGaussian(),
            _ -> Math.max(0, random.nextGaussian() - 1));
    for (IntFunction<Double> unit : units) {
      byte[] file = array(i -> new double[] {random.nextGaussian(), 2, unit.apply(i)});
      assertThatThrownBy(() -> Texts.read(folder, file, null)).hasMessageContaining("`labels`");
      assertThat(Texts.read(folder, file, "label=3").samples().count()).isEqualTo(ROWS);
    }
  }

  @Test
  void anArrayLosesItsIncompleteRowsOnlyIfAsked() {
    byte[] file =
        array(i -> new double[] {i < 37 ? Double.NaN : i, 0.5, i == 37 ? Double.NaN : i % 2});
    assertThatThrownBy(() -> Texts.read(folder, file, null)).hasMessageContaining("`drop-missing`");
    Dataset data = Texts.read(folder, file, "drop-missing");
    assertThat(Texts.show(data)).isEqualTo("38,0.5:0 39,0.5:1");
    assertThat(data.notes()).singleElement().asString().startsWith("left out 38 rows");
  }

  @Test
  void aFeatureThatIsTheLabelAgainIsNoted() {
    String text = "n1,n2,cond_code,cond~0,0,0,ctl~1,1,0,ctl~0,1,1,stim~1,0,1,stim";
    assertThat(Texts.read(folder, text, null).notes())
        .singleElement()
        .asString()
        .contains("column 3 'cond_code'", "the label again");
    assertThat(Texts.read(folder, text, "ignore=3").notes()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"split,w", "group,w", "group,''"})
  void aLastColumnOfManyClassesYieldsToNoOther(String rival, String prefix) {
    String text =
        IntStream.range(0, 1500)
            .mapToObj(i -> "0.5," + (i % 2 == 0 ? "train," : "test,") + prefix + i % 150)
            .collect(joining("~", "u," + rival + ",word~", ""));
    assertThatThrownBy(() -> Texts.read(folder, text, null)).hasMessageContaining("`label`");
    assertThat(Texts.read(folder, text, "ignore=2").classes()).hasSize(150);
  }

  /** Only the first 200 lines decide the roles. */
  @Test
  void aColumnThatIsConstantOnlyAtFirstIsNotLeftOut() {
    String sorted = "u,sex,state~" + "1,m,ill~2,f,ill~".repeat(150) + "3,m,well";
    assertThatThrownBy(() -> Texts.read(folder, sorted, null)).hasMessageContaining("`label`");
    String late = "u,v,kind~" + "1,,a~2,,b~".repeat(150) + "3,4,a";
    assertThatThrownBy(() -> Texts.read(folder, late, null))
        .hasMessageContainingAll("line 302", "`ignore`");
    assertThat(Texts.read(folder, "1,a~".repeat(300) + "2,b", null).classes()).hasSize(2);
  }

  private static byte[] table(String header, IntFunction<double[]> rows) {
    return Texts.bytes(
        IntStream.range(0, ROWS)
            .mapToObj(rows)
            .map(row -> (int) row[0] + "," + row[1] + "," + (int) row[2])
            .collect(joining("~", header, "")));
  }

  /** A .npy file of three columns. */
  private static byte[] array(IntFunction<double[]> rows) {
    byte[] header =
        Texts.bytes("{'descr': '<f8', 'fortran_order': False, 'shape': (" + ROWS + ", 3), }~");
    ByteBuffer bytes =
        ByteBuffer.allocate(10 + header.length + 24 * ROWS).order(ByteOrder.LITTLE_ENDIAN);
    bytes
        .put((byte) 0x93)
        .put(Texts.bytes("NUMPY\1\0"))
        .putShort((short) header.length)
        .put(header);
    for (int i = 0; i < ROWS; i++) {
      for (double value : rows.apply(i)) {
        bytes.putDouble(value);
      }
    }
    return bytes.array();
  }
}
