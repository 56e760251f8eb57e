package percap.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import percap.ensemble.BadParameter;
import percap.ensemble.Mix;
import percap.ensemble.OverlapMatrix;
import percap.io.data.ParameterFiles;

class ParameterFilesTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "1,-0.25\n-0.25,1",
        "\uFEFF1,-0.25\r\n-0.25,1\r\n",
        "1;-0,25\n-0,25;1\n",
        "1\t-0.25\n\n-0.25\t1\n\n",
        "  1.000e+00  -2.500E-01\n -2.500e-01   1.000e+00\n",
        "1 -0,25\n-0,25 1\n",
        "\"1\",\"-0,25\"\n\"-0,25\",\"1\"\n",
        "1, -.25,\n-.25, 1,\n,,\n",
        "# saved by numpy\n1 -0.25\n-0.25 1\n",
        "Overlaps of run 7, 2026\n\na,b\n1,-0.25\n-0.25,1\n",
        "Overlaps of run 7\n1 -0.25\n-0.25 1\n",
        ",a,b\na,1,-0.25\nb,-0.25,1\n",
        ",0,1\n0,1.0,-0.25\n1,-0.25,1.0\n",
        "\"V1\" \"V2\"\n\"1\" 1 -0.25\n\"2\" -0.25 1\n",
        ";;\n;1;-0.25\n;-0.25;1\n"
      })
  void aMatrixReadsTheSameHoweverItWasSaved(String text) throws IOException {
    assertThat(ParameterFiles.matrix(file(text))).isEqualTo(OverlapMatrix.parse("1,-0.25;-0.25,1"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "0.8,0.25\n0.2,0.75",
        "R,,share,note\n0.8,,0.25,checked\n0.2,,0.75,\n",
        "R;share\n0,2;0,75\n0,8;0,25\n",
        "Share,Overlap\n0.25,0.8\n0.75,0.2\n",
        ",overlap,share\n0,0.8,0.25\n1,0.2,0.5\n2,0.2,0.25\n3,0.5,0\n"
      })
  void aHistogramReadsTheSameHoweverItWasSaved(String text) throws IOException {
    assertThat(ParameterFiles.mix(file(text))).isEqualTo(Mix.parse("0.8=0.25,0.2=0.75"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "1,0.5/0.4,1 | not symmetric: row 2, column 1 is 0.4",
        "1,0.9,-0.9/0.9,1,0.9/-0.9,0.9,1 | not positive definite",
        "1,0.5,0/0.5,1/0,0,1 | ragged: line 2 has 2 columns",
        "1,0.5,0/0.5,1,0 | not square",
        "1,2/2,1 | out of range",
        "2,0/0,2 | diagonal",
        "1,NaN/0,1 | line 1, column 2 is 'NaN'",
        "1,0,0/0,,0/0,0,1 | line 2, column 2 is empty",
        "#REF!,0/0,1 | line 1, column 1",
        "about 1,0/0,1 | line 1, 'about 1,0'",
        ",0,0/0,1,0/0,0,1 | line 1, column 1 is empty",
        "only words | no rows of numbers"
      })
  void aBadMatrixGetsItsCause(String text, String cause) {
    assertThatThrownBy(() -> ParameterFiles.matrix(file(text.replace('/', '\n'))))
        .hasMessageContaining(cause)
        .hasMessageNotContaining("`");
  }

  @Test
  void damagedFilesAreReadOrRefusedButNeverCrash() throws IOException {
    Random random = new Random(1);
    String alphabet = "01.,;\t \n\r\"-ea#";
    int read = 0;
    for (int trial = 0; trial < 3000; trial++) {
      StringBuilder text =
          new StringBuilder(trial % 2 == 0 ? ",a,b\na,1,0.5\nb,0.5,1\n" : "1 0\n0 1\n");
      for (int edit = random.nextInt(6); edit >= 0; edit--) {
        int at = random.nextInt(text.length());
        text.replace(
            at, at + random.nextInt(2), "" + alphabet.charAt(random.nextInt(alphabet.length())));
      }
      try {
        read += ParameterFiles.matrix(file(text.toString())).size() > 0 ? 1 : 0;
      } catch (BadFile | BadParameter e) {
        assertThat(e.getMessage()).hasLineCount(1).doesNotContain("`");
      }
    }
    assertThat(read).isBetween(1, 2999);
  }

  private Path file(String text) throws IOException {
    return Files.writeString(folder.resolve("table.csv"), text);
  }
}
