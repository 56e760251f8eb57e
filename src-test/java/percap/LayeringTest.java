package percap;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import com.tngtech.archunit.library.GeneralCodingRules;
import java.util.List;
import org.junit.jupiter.api.Test;

class LayeringTest {
  private static final JavaClasses CLASSES =
      new ClassFileImporter()
          .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
          .importPackages("percap");

  /** From the top down. */
  private static final List<List<String>> ROWS =
      List.of(
          List.of("cli"),
          List.of("io"),
          List.of("manifold", "volume"),
          List.of("capacity"),
          List.of("run", "statistics"),
          List.of("solver", "ensemble"),
          List.of("proof"),
          List.of("patterns"),
          List.of("kernel", "parallel"),
          List.of("theory"));

  @Test
  void everyPackageHasARow() {
    assertThat(
            CLASSES.stream().map(JavaClass::getPackageName).map(name -> name.split("\\.", -1)[1]))
        .hasSameElementsAs(ROWS.stream().flatMap(List::stream).toList());
  }

  @Test
  void packagesImportOnlyFromRowsBelow() {
    for (int row = 0; row < ROWS.size(); row++) {
      for (String name : ROWS.get(row)) {
        for (List<String> notBelow : ROWS.subList(0, row + 1)) {
          notBelow.stream()
              .filter(other -> !other.equals(name))
              .forEach(other -> forbid(name, other));
        }
      }
    }
  }

  @Test
  void theoryAndTheCheckerStayIndependentOfWhatTheyCheck() {
    for (String name : List.of("solver", "proof", "patterns", "kernel")) {
      forbid(name, "theory");
    }
    forbid("proof", "kernel");
  }

  @Test
  void onlyKernelsUseTheVectorModule() {
    noClasses()
        .that()
        .resideOutsideOfPackage("percap.kernel")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("jdk.incubator.vector")
        .check(CLASSES);
  }

  @Test
  void onlyTheCommandLinePrints() {
    noClasses()
        .that()
        .resideOutsideOfPackage("percap.cli..")
        .should(GeneralCodingRules.ACCESS_STANDARD_STREAMS)
        .check(CLASSES);
  }

  private static void forbid(String from, String to) {
    noClasses()
        .that()
        .resideInAPackage("percap." + from + "..")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("percap." + to + "..")
        .check(CLASSES);
  }
}
