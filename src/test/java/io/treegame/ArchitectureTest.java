package io.treegame;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ArchitectureTest {
  private static final JavaClasses MAIN = new ClassFileImporter().importPath("target/classes");

  @ParameterizedTest(name = "{0}")
  @CsvSource({
    "game,    '',                ''",
    "query,   game,              tools.jackson",
    "batch,   query game,        tools.jackson me.tongfei org.apache.commons",
    "stream,  query game,        org.apache.kafka io.micrometer io.prometheus org.slf4j",
    "picture, game,              ''",
    "monitor, '',                io.micrometer com.sun.net.httpserver",
    "demo,    stream,            org.apache.kafka",
    "cli,     batch stream picture monitor demo query game, picocli io.micrometer org.slf4j",
  })
  void aPackageImportsOnlyWhatItMay(String name, String ours, String libraries) {
    String[] allowed =
        Stream.concat(
                Stream.of((name + " " + ours).split(" +", 0)).map(other -> "io.treegame." + other),
                Stream.of(("java org.jspecify " + libraries).split(" +", 0)))
            .map(prefix -> prefix + "..")
            .toArray(String[]::new);
    classes()
        .that()
        .resideInAPackage("io.treegame." + name)
        .should()
        .onlyDependOnClassesThat()
        .resideInAnyPackage(allowed)
        .check(MAIN);
  }

  @Test
  void thereAreNoOtherPackages() {
    noClasses()
        .should()
        .haveNameNotMatching(
            "io\\.treegame\\.(game|query|batch|stream|picture|monitor|demo|cli)\\.[^.]+")
        .check(MAIN);
  }
}
