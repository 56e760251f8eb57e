package percap.io;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import percap.ensemble.BadParameter;
import percap.io.data.DataFile;
import percap.io.data.ParameterFiles;

/** Damaged text is read or refused in one line. The property percap.trials makes the run longer. */
class TextFuzzTest {
  private static final int TRIALS = Integer.getInteger("percap.trials", 1500);

  /** The most times that a piece is repeated, to make long lines, cells and files. */
  private static final int REPEATS = Integer.getInteger("percap.repeats", 1000);

  private static final List<String> PIECES =
      List.of(
          ",",
          ";",
          "^",
          "|",
          " ",
          "~",
          "\r",
          "\"",
          "'",
          "#",
          "%",
          ":",
          "-",
          ".",
          "e",
          "0",
          "1",
          "9",
          "a",
          "?",
          "NA",
          "true",
          "Total",
          "label",
          "\u00a0",
          "\uFEFF",
          "\u2212",
          "\0",
          "1,",
          ",000",
          " 1:1",
          "1e999",
          "@data",
          "{",
          "~1,2,a",
          "~# c",
          "\"\"",
          "~@attribute a real");

  private static final List<String> OPTIONS =
      List.of(
          "transpose",
          "drop-missing",
          "header=yes",
          "header=no",
          "label=1",
          "ignore=1",
          "keep=1-2",
          "decimal=comma",
          "separator=space",
          "encoding=UTF-16",
          "encoding=latin1");

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Title~,x,\"y\",kind,notes~,mV,s,,~0,1.5,2,a,\"b~c\"~1,0,-3,b,~2,1,1,a,~Total,2.5,0,,",
        "# u v label~1,5  2 a~0 -3 b~1 1 a",
        "\"u\"^\"v\"^\"k\"~\"1\"^1^2^a~\"2\"^3^1 000^b",
        "1;0,5~0,5;1",
        "-1 qid:1 2:2 1:1.5 # c~+1 2:-3 3:1~1",
        "% c~@relation r~@attribute 'a b' real~@attribute c {p,q}~@data~1,p % c~2,'q'",
        "id,label~1,a~2,b~3,a",
        "a~b~a"
      })
  void damageGivesOnlyRefusals(String intact) {
    Random random = new Random(intact.hashCode());
    int read = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
      StringBuilder text = new StringBuilder(intact);
      for (int edit = random.nextInt(4); edit >= 0; edit--) {
        int at = random.nextInt(text.length() + 1);
        int times = random.nextInt(40) == 0 ? (int) Math.pow(REPEATS, random.nextDouble()) : 1;
        String piece = PIECES.get(random.nextInt(PIECES.size()));
        text.replace(at, at + random.nextInt(3), piece.repeat(Math.max(1, times / piece.length())));
      }
      Path file = Texts.write(folder.resolve("damaged"), Texts.bytes(text.toString()));
      String option = random.nextBoolean() ? null : OPTIONS.get(random.nextInt(OPTIONS.size()));
      try {
        switch (trial % 4) {
          case 0 -> ParameterFiles.mix(file);
          case 1 -> Texts.read(folder, "1~2~3", "labels=" + file);
          default -> DataFile.read(file, Texts.options(option));
        }
        read++;
      } catch (BadFile | BadParameter refusal) {
        assertThat(refusal.getMessage()).hasLineCount(1);
      }
    }
    assertThat(read).isBetween(1, TRIALS - 1);
  }
}
