package io.treegame;

import static com.tngtech.archunit.core.domain.JavaAccess.Predicates.target;
import static com.tngtech.archunit.core.domain.JavaAccess.Predicates.targetOwner;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.assignableTo;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.properties.HasName.Predicates.name;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaMember;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.common.annotation.InterfaceAudience;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ArchitectureTest {
  private static final JavaClasses MAIN = new ClassFileImporter().importPath("target/classes");

  private static final String INTERNAL = "io.treegame.kafka.internal";

  private static final DescribedPredicate<JavaClass> UNPUBLISHED =
      DescribedPredicate.describe(
          "Kafka does not publish",
          type ->
              type.getPackageName().startsWith("org.apache.kafka")
                  && !type.getBaseComponentType()
                      .reflect()
                      .getNestHost()
                      .isAnnotationPresent(InterfaceAudience.Public.class));

  /** Each package, with the packages and the libraries that it may import. */
  private static final String RULES =
      """
      game           | |
      output         | |
      log            | output | ch.qos.logback org.slf4j
      query          | output game |
      metrics        | query | io.micrometer
      format.spi     | query output |
      format.text    | format.spi query output |
      format.json    | format.text format.spi query output | tools.jackson
      format.csv     | format.text format.spi query output |
      format.avro    | format.spi query output game | org.apache.avro org.apache.commons org.xerial.snappy
      format.protobuf | format.spi query output | com.google.protobuf com.squareup.wire
      format.parquet | format.json format.spi query output | org.apache.parquet org.apache.commons org.xerial.snappy com.github.luben.zstd net.jpountz.lz4
      format         | format.* query output |
      config         | format query output |
      kafka.internal | | org.apache.kafka org.slf4j
      kafka          | kafka.internal config output | org.apache.kafka io.micrometer javax.security
      scan           | kafka kafka.internal config | org.apache.kafka org.roaringbitmap
      registry       | kafka config format format.spi output | tools.jackson org.slf4j io.micrometer javax.net
      explain        | query output game |
      batch.read     | format format.* query output | tools.jackson org.apache.commons
      batch          | batch.read format format.* query output game | tools.jackson me.tongfei org.apache.commons.io
      serve          | http metrics batch batch.read format format.* query output game | io.micrometer org.eclipse.jetty tools.jackson
      stream.process | registry kafka kafka.internal config format format.* query output | org.apache.kafka.common org.apache.kafka.clients io.micrometer org.slf4j
      stream.reply   | stream.process kafka kafka.internal config query output | org.apache.kafka io.micrometer org.slf4j
      stream.commit  | metrics stream.reply stream.process kafka kafka.internal query | org.apache.kafka io.micrometer org.slf4j
      stream.start   | scan kafka config | org.apache.kafka io.micrometer org.slf4j
      stream.worker  | stream.start stream.commit stream.reply stream.process kafka kafka.internal config query | org.apache.kafka io.micrometer org.slf4j
      stream.monitor | stream.start kafka config query output | org.apache.kafka io.micrometer org.slf4j
      stream         | stream.* metrics kafka config format query | org.apache.kafka io.micrometer io.prometheus org.slf4j
      check          | stream.monitor stream.start registry kafka config format output | org.apache.kafka
      send           | batch batch.read kafka config format format.* query output | org.apache.kafka
      generate       | kafka | org.apache.kafka
      dlq            | scan stream.process kafka kafka.internal config query output | org.apache.kafka tools.jackson
      audit          | scan stream.process kafka kafka.internal config format format.* query output | org.apache.kafka
      http           | | io.micrometer org.eclipse.jetty tools.jackson
      otlp           | config | io.micrometer io.prometheus com.google.protobuf org.slf4j
      demo           | generate stream kafka config | org.apache.kafka
      cli            | audit scan check demo dlq send registry generate http otlp serve stream batch batch.read kafka explain config format format.* query output game | picocli io.micrometer org.slf4j org.apache.kafka.common
      """;

  @ParameterizedTest(name = "{0}")
  @CsvSource(delimiter = '|', textBlock = RULES)
  void aPackageImportsOnlyWhatItMay(String name, String ours, String libraries) {
    String[] allowed =
        Stream.concat(
                words(name, ours).map(other -> "io.treegame." + other),
                words("java org.jspecify", libraries).map(library -> library + ".."))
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
    String[] packages =
        RULES.lines().map(rule -> "io.treegame." + rule.split(" ", 2)[0]).toArray(String[]::new);
    classes().should().resideInAnyPackage(packages).check(MAIN);
  }

  @Test
  void processingKnowsNoKafkaClient() {
    noClasses()
        .that()
        .resideInAPackage("io.treegame.stream.process")
        .should()
        .dependOnClassesThat()
        .haveNameMatching("org\\.apache\\.kafka\\..*(Producer|Consumer|Admin)")
        .check(MAIN);
  }

  @Test
  void onlyOnePackageUsesWhatKafkaDoesNotPublish() {
    noClasses()
        .that()
        .resideOutsideOfPackage(INTERNAL)
        .should()
        .dependOnClassesThat(UNPUBLISHED.or(resideInAPackage("java.lang.reflect")))
        .check(MAIN);
  }

  @Test
  void thatPackageShowsOnlyAFewTypesAndNoneOfKafkasInternals() {
    var shown =
        MAIN.that(resideInAPackage(INTERNAL)).stream()
            .filter(type -> type.getModifiers().contains(JavaModifier.PUBLIC))
            .toList();
    assertThat(shown)
        .filteredOn(JavaClass::isTopLevelClass)
        .extracting(JavaClass::getSimpleName)
        .containsExactlyInAnyOrder(
            "BatchListener",
            "Bootstrap",
            "BoundedConsumer",
            "ClientVersion",
            "FetchedRecord",
            "Poll",
            "ReplyProducer",
            "TransactionCoordinator");
    assertThat(shown)
        .flatMap(JavaClass::getMembers)
        .filteredOn(member -> member.getModifiers().contains(JavaModifier.PUBLIC))
        .flatMap(JavaMember::getAllInvolvedRawTypes)
        .noneMatch(UNPUBLISHED);
  }

  /** The demo checks its own results with a plain consumer. */
  @Test
  void noOtherPackageCanPollAStub() {
    noClasses()
        .that()
        .resideOutsideOfPackages(INTERNAL, "io.treegame.demo")
        .should()
        .accessTargetWhere(target(name("poll")).and(targetOwner(assignableTo(Consumer.class))))
        .check(MAIN);
  }

  private static Stream<String> words(String some, String more) {
    return Stream.of((more == null ? some : some + " " + more).split(" +", 0));
  }
}
