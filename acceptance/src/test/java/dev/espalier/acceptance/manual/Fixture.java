package dev.espalier.acceptance.manual;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * What a page's examples take for granted, kept in {@code acceptance/fixtures/PAGE/}: files, and the code in {@code
 * context.txt}. That code runs first, up to a line {@code // before: TEXT}. What follows such a line runs just before
 * the first example that contains the text, and what follows {@code // finally} runs after the last.
 */
record Fixture(Path sharedFiles, Path folder) {
    private static final String BEFORE = "// before: ";
    private static final String FINALLY = "// finally";

    static Fixture of(Page page) {
        return new Fixture(
                Page.HOME.resolve("examples"),
                Page.HOME.resolve("acceptance/fixtures").resolve(page.name()));
    }

    /** The files of {@code examples/} are there twice: under that name, and as the reader's own. */
    void copyFilesTo(Path scratch) throws IOException {
        copy(sharedFiles, scratch.resolve("examples"));
        copy(sharedFiles, scratch);
        if (Files.exists(folder)) {
            copy(folder, scratch);
        }
    }

    /** Returns the examples with the context between them. */
    List<String> around(List<String> examples) throws IOException {
        List<String> steps = new ArrayList<>(examples);
        Path context = folder.resolve("context.txt");
        if (Files.exists(context)) {
            for (String section : Files.readString(context).split("(?m)^(?=" + BEFORE + "|" + FINALLY + ")", -1)) {
                if (section.startsWith(BEFORE)) {
                    steps.add(steps.indexOf(exampleAfter(section, examples)), section);
                } else {
                    steps.add(section.startsWith(FINALLY) ? steps.size() : 0, section);
                }
            }
        }
        return steps;
    }

    private String exampleAfter(String section, List<String> examples) {
        String text = section.substring(BEFORE.length(), section.indexOf('\n'));
        return examples.stream()
                .filter(example -> example.contains(text))
                .findFirst()
                .orElseThrow(() -> new AssertionError(folder + " waits for an example that contains " + text));
    }

    private static void copy(Path from, Path to) throws IOException {
        try (Stream<Path> files = Files.walk(from)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                Path copy = to.resolve(from.relativize(file));
                Files.createDirectories(copy.getParent());
                Files.copy(file, copy);
            }
        }
    }
}
