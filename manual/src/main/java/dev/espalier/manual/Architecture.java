package dev.espalier.manual;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideOutsideOfPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;

/** What {@code docs/architecture.md} says of packages. */
public final class Architecture {
    private Architecture() {}

    /**
     * Checks that the packages on this class path have no cycle, and that some integrations use only the public API.
     *
     * @param integrations their packages below {@code dev.espalier}, such as {@code jms}
     * @throws AssertionError if they do not, or one of them is not on the class path
     */
    public static void check(String... integrations) {
        JavaClasses classes = new ClassFileImporter()
                .withImportOption(new ImportOption.DoNotIncludeTests())
                .withImportOption(location -> !location.contains("/internal/aalto/"))
                .importPackages("dev.espalier");
        slices().matching("dev.(**)").should().beFreeOfCycles().check(classes);
        for (String integration : integrations) {
            String own = "dev.espalier." + integration + "..";
            noClasses()
                    .that()
                    .resideInAPackage(own)
                    .should()
                    .dependOnClassesThat(
                            resideInAPackage("dev.espalier..internal..").and(resideOutsideOfPackage(own)))
                    .check(classes);
        }
    }
}
