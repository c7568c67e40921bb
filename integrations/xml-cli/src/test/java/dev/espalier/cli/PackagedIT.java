package dev.espalier.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What only the packaged jars in a process of their own can show. */
class PackagedIT {
    private static final Path TARGET = Cli.HOME.resolve("integrations/xml-cli/target");
    private static final String JAVA =
            Path.of(System.getProperty("java.home"), "bin", "java").toString();

    @TempDir
    Path folder;

    private Process start(String... command) throws IOException {
        return new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .start();
    }

    private Process espalier(String heap, String... args) throws IOException {
        return start(Stream.concat(
                        Stream.of(
                                JAVA,
                                "-Xmx" + heap,
                                "-jar",
                                TARGET.resolve("espalier.jar").toString()),
                        Stream.of(args))
                .toArray(String[]::new));
    }

    private static String outputOf(Process process, int status) throws IOException, InterruptedException {
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(output).isEqualTo(status);
        return output;
    }

    private void writeRecords(String name, int count) throws IOException {
        try (Writer out = Files.newBufferedWriter(folder.resolve(name))) {
            out.write("<r>");
            for (int i = 0; i < count; i++) {
                out.write("<v n='" + i + "'><t>" + "text ".repeat(20) + "</t></v>\n");
            }
            out.write("<end>z</end></r>");
        }
    }

    @Test
    void theHostsOwnStaxStillReadsInternalEntities() throws IOException, InterruptedException {
        Files.writeString(folder.resolve("Host.java"), """
                public class Host {
                    public static void main(String[] args) throws Exception {
                        var xml = new java.io.StringReader("<!DOCTYPE r [<!ENTITY e 'expanded'>]><r>&e;</r>");
                        var reader = javax.xml.stream.XMLInputFactory.newFactory().createXMLStreamReader(xml);
                        while (reader.next() != reader.START_ELEMENT) {}
                        System.out.print(reader.getElementText() + " beside " + dev.espalier.parse.Flattener.class.getSimpleName());
                    }
                }""");

        assertThat(outputOf(start(JAVA, "-cp", TARGET.resolve("lib") + "/*", "Host.java"), 0))
                .isEqualTo("expanded beside Flattener");
    }

    @Test
    void aDocumentSeveralTimesTheHeapFlattens() throws IOException, InterruptedException {
        writeRecords("big.xml", 1_000_000);

        assertThat(outputOf(espalier("32m", "flatten", "big.xml", "--out", "out"), 0))
                .contains("v  1000000");
        assertThat(folder.resolve("out/r.csv")).content().contains("big.xml,z");
    }

    @Test
    void aKilledRunLeavesNothingThatLooksCompleteAndTheNextOneTidiesUp() throws IOException, InterruptedException {
        writeRecords("in.xml", 20_000);
        outputOf(espalier("64m", "schema", "in.xml", "--save", "saved.json"), 0);
        Process process = espalier("64m", "flatten", "-", "--schema", "saved.json", "--out", "out");
        // More than a pipe holds, so the write returns only once rows are being drafted.
        process.getOutputStream().write(Files.readAllBytes(folder.resolve("in.xml")), 0, 2_000_000);
        process.getOutputStream().flush();

        assertThat(process.destroyForcibly().waitFor(30, SECONDS)).isTrue();

        assertThat(folder.resolve("out")).isDirectoryRecursivelyContaining("glob:**.part");
        assertThat(folder.resolve("out").toFile().list()).allMatch(name -> name.startsWith(".espalier-drafts"));
        outputOf(espalier("64m", "flatten", "in.xml", "--out", "out"), 0);
        assertThat(folder.resolve("out").toFile().list())
                .containsOnly("r.csv", "v.csv", "espalier-schema.json", ".espalier-files");
    }

    @Test
    void aFullDiskIsAnErrorAndNoShortFile() throws IOException, InterruptedException {
        assumeTrue(Files.isExecutable(Path.of("/bin/sh")), "Needs a shell to limit the size of files");
        writeRecords("in.xml", 20_000);
        String limited = "ulimit -f 500; exec \"$0\" -jar \"$1\" flatten in.xml --out out";

        assertThat(outputOf(
                        start(
                                "/bin/sh",
                                "-c",
                                limited,
                                JAVA,
                                TARGET.resolve("espalier.jar").toString()),
                        1))
                .contains("Cannot write the rows of \"v\"");
        assertThat(folder.resolve("out")).doesNotExist();
    }
}
