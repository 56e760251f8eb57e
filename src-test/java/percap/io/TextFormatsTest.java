package percap.io;

import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import percap.ensemble.BadParameter;
import percap.io.data.Dataset;
import percap.io.text.Numeral;

/** What is read from text is what it holds: each line is a row, or is counted in a note. */
class TextFormatsTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '¦',
      quoteCharacter = '`',
      textBlock =
          """
          u1^u2^label~0^0^0 deg~1^1^90 deg¦¦0,0:0 deg 1,1:90 deg
          trial^u^label~trial 3^0^0~trial 8^1^0~trial 15^2^1¦¦0:0 1:0 2:1
          cell^u^label~cell 1^3.0^0~c2^0.5^0~c3^0.25^1¦¦3:0 0.5:0 0.25:1
          Run 5 of 6~u^label~0^0 deg~1^90 deg¦¦0:0 deg 1:90 deg
          u,label~1,0 deg~2,90 deg¦¦1:0 deg 2:90 deg
          1,5 a~2,5 b¦separator=space¦1.5:a 2.5:b
          1,5 2,5 a~0 -3 b¦¦1.5,2.5:a 0,-3:b
          1.5,^2,^1~0,^3,^0¦¦1.5,2:1 0,3:0
          |x|kind|~|---|---|~|1|a|~|2|b|¦¦1:a 2:b
          Subject,5,~Rate (Hz),1000,~u,v,kind~mV,1/s,~1,2,a~3,4,b¦¦1,2:a 3,4:b
          u,v,kind~[mV],(s),[name]~1,2,a~3,4,b¦¦1,2:a 3,4:b
          u,v,kind~mV,s,code~1,2,0~3,4,1¦¦1,2:0 3,4:1
          Left eye, first day~1,2,0,a~3,4,0,b¦¦1,2,0:a 3,4,0:b
          Experiment 3~1,2,a~3,4,b¦¦1,2:a 3,4:b
          x;kind~1 234,5;a~−2;b¦¦1234.5:a -2:b
          u,v,kind~TRUE,1D+1,a~false,2,b¦¦1,10:a 0,2:b
          "u" "v" "kind"~"3" 1 2 "a b"~"8" 3 4 "c"¦¦1,2:a b 3,4:c
          u^v^kind~1^1^2^a~2^3^4^b~3^0^0^b¦¦1,2:a 3,4:b 0,0:b
          u,kind,notes~1,a,"two~lines"~2,b,¦¦1:a 2:b
          1, "a, b"~2, "c ""d""\"¦¦1:a, b 2:c "d"
          1,a~# it's 5" wide~# "open~2,b¦¦1:a 2:b
          id,u,kind~A1,0,a~#A2,9,b¦ignore=id¦0:a 9:b
          colour,u~#ff0000,0.5~#00ff00,9¦¦0.5:#ff0000 9:#00ff00
          t,kind~9007199254740992,a~18014398509481984,b¦¦9.007199254740992E15:a 1.8014398509481984E16:b
          1,9007199254740992~2,9007199254740993¦¦1:9007199254740992 2:9007199254740993
          1,1~2,+1~3,1.0~4,-0~5,0.00¦¦1:1 2:1 3:1 4:0 5:0
          1,a-b~2,a−b~3,a-b¦¦1:a-b 2:a−b 3:a-b
          1 1:2 # "open~-1 2:3 # it's~1 1:4#x"¦¦2,0:1 0,3:-1 4,0:1
          % 1 2 3~@relation r~@attribute a real~@attribute class {p,q}~@data~% 4,q~0,p % c~1,'q r'¦¦0:p 1:q r
          @RELATION r~@ATTRIBUTE 'the class' {p,q}~@ATTRIBUTE b REAL~@DATA~p,0.5~q,?~q,2¦drop-missing¦0.5:p 2:q
          u,v,label~0,0,a~NaN,1,a~1,,b~2,2,NA~#N/A,1,b~1,3,b¦drop-missing¦0,0:a 1,3:b
          1 1:2~-1 1:nan~-1 1:3¦drop-missing¦2:1 3:-1
          ,0,1,0~0,5,6,0~1,7,8,1~2,7,9,1¦¦5,6:0 7,8:1 7,9:1
          0,1,2,0~3,1,1,0~1,0,3,1¦header=yes¦3,1,1:0 1,0,3:1
          0,1,2,1~3,1,0,0~2,2,2,1¦¦0,1,2:1 3,1,0:0 2,2,2:1
          u,v,label~0,1,0~0.5,0.5,1~1.5,0.2,0¦¦0,1:0 0.5,0.5:1 1.5,0.2:0
          u,v,w,label~0,1,2,0~3,1,1,1~1,0,3,1¦¦0,1,2:0 3,1,1:1 1,0,3:1
          in,in,out~0,0,0~0,1,1~1,0,1¦¦0,0:0 0,1:1 1,0:1
          x,x,y~0,1,0~1,1,1~1,0,1¦header=yes¦0,1:0 1,1:1 1,0:1
          ,x,x,y~,0,1,0~id,,,~3,5,6,0~4,7,8,1¦¦5,6:0 7,8:1
          0,0,1~0.5,1,0~1.5,2,1¦¦0,0:1 0.5,1:0 1.5,2:1
          u;kind~1.500;a~900;b¦decimal=comma¦1500:a 900:b
          u;kind~1.500;a~900;b¦decimal=point¦1.5:a 900:b
          u;kind~1.500;a~900;b~0.250;a¦¦1.5:a 900:b 0.25:a
          u;kind~1.500;a~900.000;b¦¦1.5:a 900:b
          u^n^kind~1.500^2^a~12.100^3^b¦¦1.5,2:a 12.1,3:b
          "","u","region"~"1",5,"NA"~"2",6,"EU"~"3",7,NA~"4",8,"NA"¦drop-missing¦5:NA 6:EU 8:NA
          5  "NA"~6  "EU"~7  "NA"¦¦5:NA 6:EU 7:NA
          u,5,6,7~"region","NA","EU","NA"¦transpose¦5:NA 6:EU 7:NA
          "5","NA"~"6","a"~"7","b"¦drop-missing¦6:a 7:b
          """)
  void reads(String text, String options, String expected) {
    assertThat(Texts.show(Texts.read(folder, text, options))).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '¦',
      quoteCharacter = '`',
      textBlock =
          """
          u1^u2^label~< 0.1^0.1^1~0.1^0.1^0~0.3^2.0^0¦¦line 2, column 1
          u1 u2 label~< 0.1 0.1 1~0.1 0.1 0~0.3 2.0 0¦¦line 2
          u,v,label~ND,ND,1~1,2,0~3,4,1¦¦line 2, column 1
          u,v,label~ND,ND,a~1,2,b~3,4,a¦¦line 2, column 1
          u,v,label~<1,<1,c~1,2,b~3,4,a¦¦line 2, column 1
          u,v,label~ND,ND,c~1,2,b~3,4,a¦¦line 2, 'ND,ND,c', has the shape of a row
          u,label~1,b~3,a~lost,c¦¦line 4, 'lost,c', has the shape of a row
          u,v,label~1,5,2,5,a~0,5,3,5,b¦¦does not name 5 columns
          420,410,kind~1,2,a~3,4,b¦¦give `header=
          u,v,kind~1,1/3,a~2,2/3,b~3,1/7,a¦¦line 2, column 2
          u,v,kind~1,(1+2j),a~2,(0.5-1j),b~3,(2-1e-3j),a¦¦line 2, column 2
          1,a b~2,a\u00a0b~3,a b¦¦spaces
          1;2;a~1,2,b~3,4,a~5,6,b¦¦line 1
          id,u,v,label~c1,1,2,a~c2,3,4,b~c3,1.¦¦ragged: line 4
          sample,x,label~A1,0,a~A2,1,a~#A3,9,a~A4,5,b¦¦line 4 starts with #
          0 1 a~# 1 2 a~3 4 b¦¦line 2 starts with #
          u,1,2~#v,3,4~kind,a,b¦transpose¦line 2 starts with #
          u,1,2~v,3,oops~kind,a,b¦transpose¦line 2, column 3
          kind,x,y~a,1.5,2~b,0,-3~a,1,1~b,1,0~Total,3.5,0¦label=kind¦line 6, 'Total,3.5,0', may be a row or a summary
          1,a~2,"b~3,a~4,b¦¦line 2 has a misplaced or unclosed quote
          1,a~2,"b~3,a"~4,b¦¦line 2 has a misplaced or unclosed quote
          t,label~1700000000000000001,a~1700000000000000050,b¦¦line 2, column 1
          1 1:9007199254740993~-1 1:2¦¦beyond 2^53
          1,5 a~2,5 b¦¦give `separator`
          0,1,2~4,5,1~3,3,0¦¦give `header=
          0,1,2,0~3,1,1,0~1,0,3,1¦¦give `header=
          x,x,x,y~0,1,2,0~3,1,1,0~1,0,3,1¦¦line 2, '0,1,2,0', may be a second line
          x,x,y~0,1,0~0.5,0.5,1~1.5,0.2,0¦¦line 2, '0,1,0', may be a second line
          x,,y~0,1,0~3,1,1~1,0,0¦¦line 2, '0,1,0', may be a second line
          x,x,y~10,20,0~0.5,0.5,1~1.5,0.2,0¦¦line 2, '10,20,0', may be a second line
          0,0,1,2~0,1,1,0~1,0,3,1¦¦give `header=
          0,1~0.5,0.0~1.5,1.0~2.5,1.0¦¦give `header=
          0,0~0.5,0~1.5,1~2.5,1¦¦give `header=
          ,0,1,0~1,1,0,1~1,0,0,0~0,1,1,1¦¦line 1, column 1 is empty
          u;v;kind~1.500;2;a~900;2;b~12.100;2;a¦¦'1.500', whose point may mark decimals or thousands
          u^kind~900^b~-1.500^a¦¦give `decimal=
          u;v;kind~1.500;2;a~2.300;3;b¦¦give `decimal=
          u;kind~1.234.567;a~1.500;b¦¦give `decimal=
          u,region~1,NA~2,EU~3,NA¦¦write NA as "NA"
          u,region~1,NA~2,EU~3,NA¦drop-missing¦leaves only the class EU; to keep a class
          u,region~1,NA~2,EU~3,NA¦drop-missing label=2¦leaves only the class EU
          u,kind~NA,a~2,b~3,b¦drop-missing¦leaves only the class b; fill in
          label u in mV~0 1~1 2~0 2¦¦does not name 2 columns
          u,v,kind~1,12 mV,a~2,13 mV,b~3,14 mV,a¦¦line 2, column 2
          u,v,kind~1,tensor(0.5),a~2,tensor(0.7),b~3,tensor(0.1),a¦¦line 2, column 2
          1,1.1~2,1.10~3,1.1¦¦the same number
          1,1~2,01~3,1¦¦the same number
          1,1000~2,1e3~3,1¦¦the same number
          1,\u00e9~2,e\u0301~3,\u00e9¦¦Unicode
          1,"a"~2,"a "~3,"a"¦¦spaces
          1,2,a~NaN,1,a~3,3,b¦¦give `drop-missing`
          1,2,a~2,1,~3,3,b¦¦give `drop-missing`
          1,2,a~inf,1,a~3,3,b¦drop-missing¦line 2, column 1
          1,NA,a~2,NA,b¦drop-missing¦every row
          title~1 1:2~-1 1:3¦¦line 1
          @relation r~@attribute a real~@attribute c {p,q}~@data~{0 1, 1 q}¦¦sparse ARFF
          @relation r~@attribute a real~@attribute c {p,q}~@data~1,p,{5}¦¦3 values for 2
          """)
  void refuses(String text, String options, String words) {
    assertThatThrownBy(() -> Texts.read(folder, text, options))
        .isInstanceOf(BadFile.class)
        .hasMessageContaining(words);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          0,1,2,0|true|true
          0,1,2,3|true|true
          0,1,0,1,2,0|true|true
          0,1|true|false
          0,0|false|false
          0,1,0|false|false
          0,1,2,3,4,0|false|false
          7,2,5,0|true|false
          """)
  void aHeaderThatPandasNumberedIsNoRow(String header, boolean fractions, boolean certain) {
    Random random = new Random(1);
    StringBuilder text = new StringBuilder(header);
    for (int row = 0; row < 30; row++) {
      text.append('~');
      for (long c = header.chars().filter(sign -> sign == ',').count(); c > 0; c--) {
        text.append(fractions ? random.nextGaussian() + "," : random.nextInt(7) + ",");
      }
      text.append(row % 2);
    }
    if (!certain) {
      assertThatThrownBy(() -> Texts.read(folder, "" + text, null))
          .hasMessageContaining("`header=");
    }
    Dataset data = Texts.read(folder, "" + text, certain ? null : "header=yes");
    assertThat(data.samples().count()).isEqualTo(30);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          x,x,x,y|0,1,2,0|0|1|
          x,x,x,y|0,1,2,0|a|b|
          x,x,x,y|0,1,2,0|0|1|header=yes
          x,x,x,y|0,1,2,label|0|1|
          x,x,x,y|0,1,2,|a|b|
          x,,,y|0,1,2,0|0|1|
          """)
  void theNumberedLineOfATwoLineHeaderIsSkipped(
      String names, String numbers, String one, String other, String options) {
    String rows = "~0.5,1.5,2.5,%s~1.5,0.5,3.5,%s".formatted(one, other).repeat(6);
    Dataset data = Texts.read(folder, names + "~" + numbers + rows, options);
    assertThat(Texts.show(data)).isEqualTo(Texts.show(Texts.read(folder, "u,v,w,y" + rows, null)));
    assertThat(data.notes()).contains("skipped 1 heading line: line 2, '" + numbers + "'");
  }

  @Test
  void belowNamesThatDifferANumberedLineIsNeverSkipped() {
    String rows = "~0.5,1.5,2.5,0~1.5,0.5,3.5,1".repeat(6);
    assertThat(Texts.read(folder, "u,v,w,y~0,1,0,0" + rows, null).samples().count()).isEqualTo(13);
    String counting = "u,v,w,y~0,1,2,0" + rows;
    assertThatThrownBy(() -> Texts.read(folder, counting, null)).hasMessageContaining("line 2");
    assertThat(Texts.read(folder, counting, "header=yes").samples().count()).isEqualTo(13);
  }

  @ParameterizedTest
  @CsvSource({"2,0", "2,1", "3,0", "3,1", "4,0", "4,1"})
  void aTableOfTruthValuesMayStartWithAnyRow(int inputs, int odd) {
    List<String> rows = new ArrayList<>();
    for (int bits = 1 << inputs; bits < 2 << inputs; bits++) {
      String cells = Integer.toBinaryString(bits).substring(1).replaceAll("[01]", "$0,");
      rows.add(cells + (Integer.bitCount(bits) + odd) % 2);
    }
    for (int turn = 0; turn < rows.size(); turn++) {
      Collections.rotate(rows, 1);
      Dataset data = Texts.read(folder, String.join("~", rows), null);
      assertThat(data.samples().count()).isEqualTo(rows.size());
    }
  }

  @Test
  void aDecimalOfAnyLengthIsTheNearestDouble() {
    Random random = new Random(1);
    for (int trial = 0; trial < 20_000; trial++) {
      StringBuilder digits = new StringBuilder();
      random.ints(1 + trial % 20, 0, 10).forEach(digits::append);
      digits.insert(random.nextInt(digits.length() + 1), trial % 7 == 0 ? "" : ".");
      String text = List.of("", "-", "+").get(trial % 3) + digits;
      assertThat(Numeral.parse(text)).as(text).isEqualTo(Double.parseDouble(text));
    }
  }

  @Test
  void aControlCharacterIsPartOfALabel() {
    assertThat(Texts.read(folder, "1,a\1~2,a\2~3,a\1", null).classes()).hasSize(2);
  }

  @Test
  void everySkippedLineIsCounted() {
    String text = "Title~~u,kind~mV,~1,a~,~" + "# remark~".repeat(300) + "2,b~Total,~Source: none";
    assertThat(Texts.read(folder, text, null).notes())
        .containsExactlyInAnyOrder(
            "skipped 2 blank lines; the first is line 2",
            "skipped 2 heading lines; the first is line 1, 'Title'",
            "skipped 300 comment lines; the first is line 7, '# remark'",
            "skipped 2 footer lines; the first is line 308, 'Total,'");
  }

  @Test
  void rowsThatAreLeftOutAreCounted() {
    assertThat(Texts.read(folder, "0,a~?,a~1,~2,b", "drop-missing").notes())
        .containsExactly("left out 2 rows with a missing value, of 4; the first is row 2");
  }

  @ParameterizedTest
  @CsvSource({
    "a~b~a,",
    "a b a,",
    "label~a~b~a,",
    "'id,kind~1,a~2,b~3,a',",
    "'kind,id~a,1~b,2~a,3',",
    "',0~0,a~1,b~2,a',",
    "'# made today~a~b~a',",
    "'u,v,w~1,a,1~1,b,1~1,a,1',' label=v'"
  })
  void labelsComeFromAListOrATable(String labels, String options) {
    assertThat(Texts.show(withLabels(labels, options == null ? "" : options)))
        .isEqualTo("1:a 2:b 3:a");
  }

  @ParameterizedTest
  @CsvSource({"label~a~~b,2 labels", "'0,1~1,0~0,1',`label`", "a~\"\"~b,`drop-missing`"})
  void labelsThatMayNotBelongToTheirRowsAreRefused(String labels, String words) {
    assertThatThrownBy(() -> withLabels(labels, "")).hasMessageContaining(words);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ,u~p,5~q,6~r,7|,label~p,a~q,b~r,a||
          ,u~p,5~q,6~r,7|a~b~a||
          ,u~p,5~q,6~r,7|,label~0,a~1,b~2,a||
          ,u~1,5~2,6~3,7|,label~0,a~1,b~2,a||
          ,id,u~0,3,5~1,1,6~2,2,7|id,label~3,a~1.0,b~2,a|' ignore=id'|
          ,u~p,5~q,6~r,7|,label~p,a~r,a~q,b||row 2 is named 'q', but 'r' in
          ,u~p,5~q,6~r,7|,label~p,a~q,b~s,a||row 3 is named 'r', but 's' in
          p,5~q,6~r,7|q,b~p,a~r,a||row 1 is named 'p', but 'q' in
          ,u~2,5~0,6~1,7|,0~0,a~1,b~2,a||row 1 is named '2', but '0' in
          ,u~0,5~1,6~0,7|,label~0,a~0,b~1,a||row 2 is named '1', but '0' in
          id,u~7,5~8,6~9,7|label,id~a,7~a,9~b,8|' ignore=id'|row 2 is named '8', but '9' in
          ,id,u~0,p,5~1,q,6~2,r,7|,id,label~0,p,a~1,r,a~2,q,b||row 2 is named 'q', but 'r' in
          id,p,q,r~u,5,6,7|id,label~p,a~r,a~q,b|' transpose'|row 2 is named 'q', but 'r' in
          5~6~7|0~1~0~1||3 rows, but there are 4 labels
          5~6~7|0~1~2~1||the first, '0', may be a header
          """)
  void labelsAreNotPairedWithOtherRows(String data, String labels, String options, String refusal) {
    Path file = Texts.write(folder.resolve("labels"), Texts.bytes(labels));
    String all = "labels=" + file + (options == null ? "" : options);
    if (refusal == null) {
      assertThat(Texts.show(Texts.read(folder, data, all))).isEqualTo("5:a 6:b 7:a");
    } else {
      assertThatThrownBy(() -> Texts.read(folder, data, all)).hasMessageContaining(refusal);
    }
  }

  @ParameterizedTest
  @CsvSource({"0~1~0~1~0", "label~1~0~1~0", "0~1"})
  void otherCountsOfLabelsAreNotBlamedOnAHeader(String labels) {
    assertThatThrownBy(() -> withLabels(labels, "")).hasMessageEndingWith("labels");
  }

  @Test
  void textIsDecodedStrictlyInTheCharsetThatIsNamed() {
    String text = "u,label\n1,是\n2,否\n";
    for (Charset charset : new Charset[] {Charset.forName("GBK"), UTF_16}) {
      byte[] bytes = text.getBytes(charset);
      assertThatThrownBy(() -> Texts.read(folder, bytes, null)).hasMessageContaining("`encoding");
      assertThat(Texts.show(Texts.read(folder, bytes, "encoding=" + charset))).isEqualTo("1:是 2:否");
    }
    byte[] late = Texts.bytes("1,a~2,b~".repeat(10_000) + "3,?");
    late[late.length - 1] = (byte) 0xE9;
    assertThatThrownBy(() -> Texts.read(folder, late, null)).hasMessageContaining("`encoding`");
    assertThatThrownBy(() -> Texts.options("encoding=none")).isInstanceOf(BadParameter.class);
  }

  @Test
  void aGzipFileMayEndOnlyWhereAMemberDoes() throws IOException {
    ByteArrayOutputStream members = new ByteArrayOutputStream();
    int[] ends = new int[3];
    for (int k = 0; k < ends.length; k++) {
      try (OutputStream out = new GZIPOutputStream(members)) {
        out.write(Texts.bytes("1,a~2,b~"));
      }
      ends[k] = members.size();
    }
    for (int length = 2; length <= members.size(); length++) {
      byte[] cut = Arrays.copyOf(members.toByteArray(), length);
      int whole = Arrays.binarySearch(ends, length) + 1;
      if (whole > 0) {
        assertThat(Texts.read(folder, cut, null).samples().count()).isEqualTo(2 * whole);
      } else {
        assertThatThrownBy(() -> Texts.read(folder, cut, null)).hasMessageContaining("truncated");
      }
    }
    byte[] damaged = members.toByteArray();
    damaged[ends[0]]++;
    assertThatThrownBy(() -> Texts.read(folder, damaged, null)).hasMessageContaining("damaged");
  }

  private Dataset withLabels(String labels, String options) {
    Path file = Texts.write(folder.resolve("labels"), Texts.bytes(labels));
    return Texts.read(folder, "1~2~3", "labels=" + file + options);
  }
}
