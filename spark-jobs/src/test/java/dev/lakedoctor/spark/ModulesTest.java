package dev.lakedoctor.spark;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import org.junit.jupiter.api.Test;

/** Holds this module's row of docs/architecture.md. The test of the other modules cannot see it, since none depends on it. */
class ModulesTest {
    private static final JavaClasses JOBS = new ClassFileImporter()
            .withImportOption(location -> !location.contains("test-classes"))
            .importPackages("dev.lakedoctor.spark");

    @Test
    void noPackagesFormACycle() {
        slices().matching("dev.lakedoctor.(**)").should().beFreeOfCycles().check(JOBS);
    }

    /** Scala's classes differ between Spark 3 and 4. */
    @Test
    void theJobsUseSparksJavaApiAndNoFormatLibrary() {
        classes()
                .should()
                .onlyDependOnClassesThat()
                .resideInAnyPackage(
                        "java..",
                        "org.jspecify..",
                        "dev.lakedoctor.core..",
                        "dev.lakedoctor.eventlog..",
                        "dev.lakedoctor.table..",
                        "dev.lakedoctor.spark..",
                        "tools.jackson..",
                        "org.apache.commons.io..",
                        "picocli..",
                        "org.apache.hadoop..",
                        "org.apache.spark..")
                .check(JOBS);
    }

    @Test
    void theLauncherNeedsOnlyWhatSparksClassPathHas() {
        classes()
                .that()
                .resideInAPackage("..launch")
                .should()
                .onlyDependOnClassesThat()
                .resideInAnyPackage("java..", "org.jspecify..", "..launch", "org.apache.spark..")
                .check(JOBS);
    }
}
