package dev.lakedoctor.cli;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.lakedoctor.core.evidence.Source;
import dev.lakedoctor.core.evidence.Storage;
import java.nio.file.Files;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Holds the modules and layers of docs/architecture.md. */
class ModulesTest {
    static final JavaClasses CODE = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("dev.lakedoctor");

    private static final List<String> EVERYWHERE = List.of(
            "java..",
            "javax..",
            "org.jspecify..",
            "dev.lakedoctor.core..",
            "tools.jackson..",
            "com.fasterxml.jackson.annotation..",
            "org.apache.commons.compress..",
            "org.apache.commons.io..",
            "org.apache.commons.text..");

    /** The core's internal stages. Each may use those before it, and none after it. */
    private static final List<String> STAGES = List.of("read", "derive", "rules", "summary", "render", "lakehouse");

    @Test
    void noPackagesFormACycle() {
        slices().matching("dev.lakedoctor.(**)").should().beFreeOfCycles().check(CODE);
    }

    @Test
    void noStageOfTheCoreUsesALaterOne() {
        for (int stage = 0; stage < STAGES.size() - 1; stage++) {
            mayNotUse(
                    internal(STAGES.get(stage)), STAGES.stream().skip(stage + 1).map(ModulesTest::internal));
        }
    }

    @Test
    void factsAndTheApiOfRulesKnowNoStage() {
        for (String name : List.of("facts", "evidence", "report", "catalog", "rule", "spi", "text")) {
            mayNotUse("dev.lakedoctor.core." + name + "..", STAGES.stream().map(ModulesTest::internal));
        }
    }

    @Test
    void rulesOpenNoFile() {
        noClasses()
                .that()
                .resideInAnyPackage(internal("derive"), internal("rules"), internal("lakehouse"))
                .should()
                .dependOnClassesThat()
                .belongToAnyOf(Source.class, Storage.class, Files.class)
                .check(CODE);
    }

    @Test
    void coreUsesNoFormatLibrary() {
        mayUse("core");
    }

    @Test
    void theEventLogParserAddsOnlyCodecs() {
        mayUse("eventlog", "com.github.luben.zstd..", "net.jpountz..", "org.xerial.snappy..", "com.ning.compress..");
    }

    @Test
    void tableHealthAddsOnlyTableFormatsCatalogClientsAndHadoop() {
        mayUse(
                "table",
                "org.apache.hudi..",
                "org.apache.hadoop..",
                "org.apache.avro..",
                "org.apache.parquet..",
                "org.apache.iceberg..",
                "io.delta.kernel..",
                "org.apache.thrift..",
                "software.amazon.awssdk..",
                "com.azure..",
                "reactor.core..");
    }

    @Test
    void theCommandLineLeavesSpringToTheService() {
        mayUse("cli", "picocli..", "dev.lakedoctor.web..", "dev.lakedoctor.table..", "dev.lakedoctor.eventlog..");
    }

    @Test
    void theServiceReachesFormatsOnlyThroughTheAnalyzer() {
        noClasses()
                .that()
                .resideInAPackage("dev.lakedoctor.web..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("org.apache.hudi..", "org.apache.hadoop..", "dev.lakedoctor.cli..")
                .check(CODE);
    }

    /** The jobs for Spark are not on this class path, and have a test of this name in their own module. */
    @Test
    void nothingButItsJobsUsesSpark() {
        noClasses()
                .should()
                .dependOnClassesThat()
                .resideInAPackage("org.apache.spark..")
                .check(CODE);
    }

    private static String internal(String stage) {
        return "dev.lakedoctor.core.internal." + stage + "..";
    }

    private static void mayNotUse(String user, Stream<String> used) {
        noClasses()
                .that()
                .resideInAPackage(user)
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(used.toArray(String[]::new))
                .check(CODE);
    }

    private static void mayUse(String module, String... more) {
        String own = "dev.lakedoctor." + module + "..";
        String[] allowed = Stream.of(EVERYWHERE, List.of(own), List.of(more))
                .flatMap(List::stream)
                .toArray(String[]::new);
        classes()
                .that()
                .resideInAPackage(own)
                .should()
                .onlyDependOnClassesThat()
                .resideInAnyPackage(allowed)
                .check(CODE);
    }
}
