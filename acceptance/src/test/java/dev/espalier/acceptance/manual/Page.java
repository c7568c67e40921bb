package dev.espalier.acceptance.manual;

import dev.espalier.codegen.RecordGenerator;
import dev.espalier.schema.HierarchicalSchema;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.node.Node;
import org.commonmark.parser.Parser;

/** The README, or a page under {@code docs/}. */
record Page(Path file) {
    static final Path HOME = Path.of(System.getProperty("espalier.home"));
    private static final Pattern GENERATES =
            Pattern.compile("espalier schema (\\S+) --format java --package (\\S+) --out src/main/java");

    static List<Page> all() throws IOException {
        return allIn(HOME);
    }

    static List<Page> withExamples(List<Page> pages) throws IOException {
        List<Page> found = new ArrayList<>();
        for (Page page : pages) {
            if (!page.examples().isEmpty()) {
                found.add(page);
            }
        }
        return found;
    }

    static List<Page> allIn(Path home) throws IOException {
        try (Stream<Path> docs = Files.list(home.resolve("docs"))) {
            return Stream.concat(Stream.of(home.resolve("README.md")), docs.sorted())
                    .filter(file -> file.toString().endsWith(".md"))
                    .map(Page::new)
                    .toList();
        }
    }

    /**
     * Compiles the page's Java examples and runs them in order in another JVM.
     *
     * @param scratch an empty folder, which becomes their working directory
     * @return what they printed
     * @throws AssertionError if one does not compile, or throws
     */
    String runExamples(Path scratch, Fixture fixture) throws IOException, InterruptedException {
        fixture.copyFilesTo(scratch);
        generateRecords(scratch);
        return Program.of(this, fixture).run(scratch, Jvm.of(this));
    }

    /** Generates the records that the page's commands do, for its examples to use. */
    private void generateRecords(Path scratch) throws IOException {
        for (FencedCodeBlock block : find(FencedCodeBlock.class)) {
            Matcher command = GENERATES.matcher(block.getLiteral().strip());
            if (command.matches()) {
                RecordGenerator.of(
                                HierarchicalSchema.fromFile(scratch.resolve(command.group(1)))
                                        .build(),
                                command.group(2))
                        .writeTo(scratch.resolve("src/main/java"));
            }
        }
    }

    String name() {
        return file.getFileName().toString().replaceFirst("\\.md$", "");
    }

    <T extends Node> List<T> find(Class<T> kind) throws IOException {
        return within(Parser.builder().build().parse(Files.readString(file)), kind);
    }

    static <T extends Node> List<T> within(Node node, Class<T> kind) {
        List<T> found = new ArrayList<>();
        for (Node child = node.getFirstChild(); child != null; child = child.getNext()) {
            if (kind.isInstance(child)) {
                found.add(kind.cast(child));
            }
            found.addAll(within(child, kind));
        }
        return found;
    }

    List<String> examples() throws IOException {
        return find(FencedCodeBlock.class).stream()
                .filter(block -> "java".equals(block.getInfo()))
                .map(FencedCodeBlock::getLiteral)
                .toList();
    }

    @Override
    public String toString() {
        return name();
    }
}
