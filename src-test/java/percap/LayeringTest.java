package percap;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaMember;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.domain.JavaType;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import com.tngtech.archunit.library.GeneralCodingRules;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Holds the code to the layers of docs/architecture.md, and its public face to docs/library.md. */
class LayeringTest {
  private static final JavaClasses CLASSES =
      new ClassFileImporter()
          .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
          .importPackages("percap");

  private static final List<JavaClass> ENGINE =
      CLASSES.stream().filter(it -> !it.getName().matches("percap\\.(cli|io)\\..*")).toList();

  private static final List<JavaClass> DOCUMENTED =
      ENGINE.stream().filter(it -> !isInternal(it) && isVisible(it)).toList();

  @Test
  void noPackagesFormACycleAtAnyDepth() {
    slices().matching("percap.(**)").should().beFreeOfCycles().check(CLASSES);
  }

  @Test
  void theEnginesPackagesImportOnlyFromRowsBelow() throws IOException {
    String page = Files.readString(Path.of("../docs/architecture.md"));
    List<String> table =
        page.substring(page.indexOf("| Package |"))
            .lines()
            .skip(2)
            .takeWhile(line -> line.startsWith("|"))
            .toList();
    Map<String, Integer> rows = new HashMap<>();
    for (String line : table) {
      code(line.split("\\|", -1)[1])
          .forEach(name -> rows.put("percap." + name, table.indexOf(line)));
    }
    assertThat(ENGINE.stream().map(JavaClass::getPackageName)).hasSameElementsAs(rows.keySet());
    for (JavaClass type : ENGINE) {
      int own = rows.getOrDefault(type.getPackageName(), 0);
      assertThat(type.getDirectDependenciesFromSelf())
          .filteredOn(use -> !use.getTargetClass().getPackageName().equals(type.getPackageName()))
          .allMatch(
              use -> rows.getOrDefault(use.getTargetClass().getPackageName(), table.size()) > own);
    }
  }

  @Test
  void noDocumentedSignatureHasAnInternalType() {
    assertThat(DOCUMENTED).hasSizeGreaterThan(40);
    for (JavaClass type : DOCUMENTED) {
      assertThat(signature(type)).as(type.getName()).noneMatch(LayeringTest::isInternal);
    }
  }

  @Test
  void everyPublicTypeIsNamedInTheManualOrComesFromACallOfOne() throws IOException {
    Set<String> words =
        code(Files.readString(Path.of("../docs/library.md")).replace("```", ""))
            .flatMap(Pattern.compile("\\W+")::splitAsStream)
            .collect(Collectors.toSet());
    Deque<JavaClass> open = new ArrayDeque<>();
    DOCUMENTED.stream()
        .filter(it -> it.isTopLevelClass() && words.contains(it.getSimpleName()))
        .forEach(open::add);
    Set<JavaClass> reached = new HashSet<>();
    while (!open.isEmpty()) {
      JavaClass type = open.remove();
      if (DOCUMENTED.contains(type) && reached.add(type)) {
        signature(type).forEach(open::add);
        DOCUMENTED.stream()
            .filter(it -> it.getEnclosingClass().orElse(it).equals(type))
            .forEach(open::add);
      }
    }
    assertThat(reached).hasSameElementsAs(DOCUMENTED);
  }

  @Test
  void everyPackageSaysWhatItIsFor() {
    for (String name : CLASSES.stream().map(JavaClass::getPackageName).distinct().toList()) {
      String file = "src/main/java/" + name.replace('.', '/') + "/package-info.java";
      assertThat(Stream.of("engine", "io", "cli"))
          .as(name)
          .anyMatch(module -> Files.exists(Path.of("..", module, file)));
    }
  }

  @Test
  void theoryAndTheCheckerStayIndependentOfWhatTheyCheck() {
    String[] theory = {"percap.theory", "percap.internal.formulas", "percap.internal.replica"};
    for (String name : List.of("percap.solver", "percap.proof", "percap.patterns")) {
      assertThat(
              CLASSES.getPackage(name).getClasses().stream()
                  .flatMap(it -> it.getTransitiveDependenciesFromSelf().stream())
                  .map(use -> use.getTargetClass().getPackageName())
                  .distinct())
          .as(name)
          .doesNotContain(theory);
    }
    noClasses()
        .that()
        .resideInAnyPackage("percap.proof", "percap.internal.checking")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("percap.internal.kernel")
        .check(CLASSES);
  }

  @Test
  void onlyKernelsUseTheVectorModule() {
    noClasses()
        .that()
        .resideOutsideOfPackage("percap.internal.kernel")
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

  /** The pieces of a page that stand between backticks. */
  private static Stream<String> code(String page) {
    return Pattern.compile("`([^`\n]+)`")
        .matcher(page)
        .results()
        .map((MatchResult it) -> it.group(1));
  }

  /** The types in its supertypes, and in all that a user's code can call or read of it. */
  private static List<JavaClass> signature(JavaClass type) {
    Stream<JavaClass> supertypes =
        Stream.concat(type.getSuperclass().stream(), type.getInterfaces().stream())
            .map(JavaType::getAllInvolvedRawTypes)
            .flatMap(Set::stream);
    Stream<JavaClass> members =
        type.getMembers().stream()
            .filter(it ->
                it.getModifiers().contains(JavaModifier.PUBLIC)
                    || it.getModifiers().contains(JavaModifier.PROTECTED))
            .map(JavaMember::getAllInvolvedRawTypes)
            .flatMap(Set::stream);
    return Stream.concat(supertypes, members).toList();
  }

  private static boolean isInternal(JavaClass type) {
    return type.getPackageName().startsWith("percap.internal");
  }

  private static boolean isVisible(JavaClass type) {
    return type.getModifiers().contains(JavaModifier.PUBLIC)
        && type.getEnclosingClass().map(LayeringTest::isVisible).orElse(true);
  }
}
