package dev.espalier.spark;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;

/** The jar for {@code --jars} brings nothing that Spark or Hadoop could take for their own. */
class BundleIT {
    @Test
    void everyClassIsUnderOurPackageAndTheOnlyServicesAreOurs() throws IOException {
        File[] bundles = new File("target").listFiles((folder, name) -> name.endsWith("-bundle.jar"));
        assertThat(bundles).hasSize(1);
        try (ZipFile bundle = new ZipFile(bundles[0])) {
            List<String> files = bundle.stream()
                    .filter(entry -> !entry.isDirectory())
                    .map(ZipEntry::getName)
                    .toList();

            assertThat(files.stream().filter(name -> name.endsWith(".class")))
                    .anyMatch(name -> name.startsWith("dev/espalier/internal/woodstox/"))
                    .allMatch(name -> name.startsWith("dev/espalier/"));
            assertThat(files.stream().filter(name -> name.startsWith("META-INF/services/")))
                    .containsExactlyInAnyOrder(
                            "META-INF/services/org.apache.spark.sql.sources.DataSourceRegister",
                            "META-INF/services/dev.espalier.Unpacker");
        }
    }
}
