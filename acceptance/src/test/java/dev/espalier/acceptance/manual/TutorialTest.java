package dev.espalier.acceptance.manual;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.cli.Main;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.commonmark.node.FencedCodeBlock;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@DisabledOnOs(OS.WINDOWS)
class TutorialTest {
    @Test
    void eachCommandPrintsWhatThePageShows(@TempDir Path folder) throws IOException, InterruptedException {
        Page page = new Page(Page.HOME.resolve("docs/tutorial.md"));
        Fixture.of(page).copyFilesTo(folder);
        Path launcher = Files.writeString(
                folder.resolve("espalier"),
                "#!/bin/sh\nexec \"$JAVA\" -XX:TieredStopAtLevel=1 " + Main.class.getName() + " \"$@\"\n");
        assertThat(launcher.toFile().setExecutable(true)).isTrue();
        List<String> steps = page.find(FencedCodeBlock.class).stream()
                .filter(block -> block.getInfo().equals("console"))
                .flatMap(block -> List.of(block.getLiteral().substring(2).split("(?m)^\\$ ")).stream())
                .toList();

        assertThat(steps).hasSizeGreaterThan(5);
        for (String step : steps) {
            String[] commandAndOutput = step.split("\n", 2);
            assertThat(run(commandAndOutput[0], folder)).as(commandAndOutput[0]).isEqualTo(commandAndOutput[1]);
        }
    }

    private static String run(String command, Path folder) throws IOException, InterruptedException {
        Path errors = folder.resolve("errors");
        ProcessBuilder shell = new ProcessBuilder("sh", "-c", command)
                .directory(folder.toFile())
                .redirectError(errors.toFile());
        shell.environment().put("JAVA", System.getProperty("java.home") + "/bin/java");
        shell.environment().put("CLASSPATH", System.getProperty("java.class.path"));
        Process process = shell.start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(Files.readString(errors)).isZero();
        return output.replace("\r\n", "\n");
    }
}
