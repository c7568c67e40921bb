package dev.espalier.store;

import static dev.espalier.schema.Samples.infer;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.espalier.SchemaException;
import dev.espalier.Source;
import dev.espalier.ValueType;
import dev.espalier.schema.HierarchicalSchema;
import dev.espalier.schema.SourceKind;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

class SchemaStoreTest {
    @TempDir
    Path folder;

    private SchemaStore store;

    @BeforeEach
    void createOrders() {
        store = SchemaStore.at(folder.resolve("store"));
        store.create(
                "Orders",
                "sales",
                "From the shop",
                infer("<r><qty>1</qty></r>").keepSamples().build());
    }

    @Test
    void listsByFolderAndName() {
        store.create("../any: name?", "", "", infer("{}").build());
        store.describe("orders", "shop", "Moved");

        assertThat(SchemaStore.at(folder.resolve("store")).list())
                .containsExactly(
                        new StoreEntry("../any: name?", "", "", SourceKind.JSON_SAMPLES, "root", 1, List.of()),
                        new StoreEntry("Orders", "shop", "Moved", SourceKind.XML_SAMPLES, "r", 1, List.of()));
        assertThat(SchemaStore.at(folder.resolve("none")).list()).isEmpty();
        assertThat(folder.toFile().list()).containsExactly("store");
    }

    @Test
    void refusesTakenUnknownAndBlankNames() {
        HierarchicalSchema schema = infer("<r/>").build();
        assertThatThrownBy(() -> store.create("ORDERS", "", "", schema))
                .hasMessageContaining("already has a schema \"Orders\"");
        assertThatThrownBy(() -> store.create(" ", "", "", schema)).hasMessageContaining("is no valid name");
        assertThatThrownBy(() -> store.load("oders"))
                .isInstanceOf(SchemaException.class)
                .hasMessageContaining("Did you mean \"Orders\"?");
        assertThatThrownBy(() -> store.detach("Orders", "job")).hasMessageContaining("is not attached to \"job\"");
    }

    @Test
    void anAttachedSchemaRefusesEditAndDeleteUntilDetached() {
        store.attach("Orders", "nightly");
        store.attach("Orders", "audit");
        store.attach("Orders", "audit");
        assertThatThrownBy(() -> store.delete("Orders"))
                .hasMessage(
                        "The schema \"Orders\" is attached to audit, nightly. Until it is detached, it cannot be deleted.");
        assertThatThrownBy(() -> store.edit("Orders", schema -> schema)).hasMessageContaining("audit, nightly");

        store.detach("Orders", "nightly");
        store.detach("Orders", "audit");
        assertThat(store.edit("Orders", old -> infer("<s/>").build()))
                .extracting(StoreEntry::root, StoreEntry::revision, StoreEntry::folder)
                .containsExactly("s", 2, "sales");
        store.delete("Orders");

        assertThat(store.findEntry("Orders")).isEmpty();
        assertThat(folder.resolve("store").toFile().list()).containsOnly("espalier-store.json", "espalier-store.lock");
    }

    @Test
    void anAttachedSchemaTakesOnlyUpdatesThatBreakNothing() {
        store.attach("Orders", "nightly");
        assertThat(store.update("Orders", infer("<r><note/></r>")).changes()).hasSize(1);
        assertThatThrownBy(() -> store.update("Orders", infer("<r><qty>many</qty></r>")))
                .hasMessageContainingAll("attached to nightly", "r.qty changes from long to string");

        assertThat(store.entry("Orders").revision()).isEqualTo(2);
        assertThat(store.load("Orders").columnAt("/r/qty").type().valueType()).isEqualTo(ValueType.LONG);
        assertThat(store.load("Orders").sourceFiles()).hasSize(2);
    }

    @Test
    void downloadsSourcesWithoutReplacingOtherFiles() throws IOException {
        Path file = folder.resolve("out/sample-1");
        assertThat(store.download("Orders", folder.resolve("out"))).containsExactly(file);
        assertThat(file).hasBinaryContent("<r><qty>1</qty></r>".getBytes(UTF_8));

        Files.writeString(file, "mine");
        assertThatThrownBy(() -> store.download("Orders", folder.resolve("out")))
                .hasMessageContaining("already exists");
        assertThat(file).hasContent("mine");
    }

    @Test
    void aDamagedCatalogIsReportedAndLeftAlone() throws IOException {
        Path catalog = Files.writeString(folder.resolve("store/espalier-store.json"), "{\"format\":");
        assertThatThrownBy(() -> store.create("new", "", "", infer("<r/>").build()))
                .hasMessageContaining("This store catalog is damaged: it ends too early");
        assertThat(catalog).hasContent("{\"format\":");
    }

    @Test
    @Timeout(120)
    void processesAndThreadsLoseNoChangeAndReadersSeeNoHalf() throws Exception {
        List<Process> processes = new ArrayList<>();
        try {
            for (String name : List.of("a", "b", "c")) {
                processes.add(start("write", name));
            }
            while (processes.stream().anyMatch(Process::isAlive)) {
                assertThat(store.load("Orders").group("r").findColumn("qty")).isPresent();
                Thread.sleep(2);
            }
            assertThat(processes).extracting(Process::exitValue).containsOnly(0);
        } finally {
            processes.forEach(Process::destroyForcibly);
        }
        int changes = processes.size() * Worker.CHANGES;
        assertThat(store.entry("Orders").transformations()).hasSize(changes);
        assertThat(store.entry("Orders").revision()).isEqualTo(changes + 1);
        assertThat(store.load("Orders").counts().fields()).isEqualTo(changes + 1);
    }

    @Test
    @Timeout(120)
    void aProcessThatDiesInAChangeLeavesTheStoreUsable() throws Exception {
        assertThat(start("die", "").waitFor()).isEqualTo(Worker.DIED);
        assertThat(store.attach("Orders", "job").revision()).isEqualTo(1);
    }

    private Process start(String task, String name) throws IOException {
        String classPath =
                System.getProperty("java.class.path") + File.pathSeparator + System.getProperty("jdk.module.path", "");
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        return new ProcessBuilder(
                        java,
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        classPath,
                        Worker.class.getName(),
                        folder.resolve("store").toString(),
                        task,
                        name)
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
    }

    /** Another user of the store. */
    static final class Worker {
        static final int CHANGES = 12;
        static final int DIED = 9;

        private Worker() {}

        public static void main(String[] arguments) {
            SchemaStore store = SchemaStore.at(Path.of(arguments[0]));
            if (arguments[1].equals("die")) {
                store.edit("Orders", schema -> {
                    Runtime.getRuntime().halt(DIED);
                    return schema;
                });
            }
            IntStream.range(0, CHANGES).parallel().forEach(i -> {
                store.attach("Orders", arguments[2] + i);
                Source sample = Source.ofString("<r><" + arguments[2] + i + "/></r>");
                store.update("Orders", HierarchicalSchema.fromSamples(sample));
            });
        }
    }
}
