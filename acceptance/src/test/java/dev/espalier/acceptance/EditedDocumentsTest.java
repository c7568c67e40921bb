package dev.espalier.acceptance;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.build.XmlComposer;
import dev.espalier.schema.HierarchicalSchema;
import java.io.IOException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Editing through the command, and on every public document. */
class EditedDocumentsTest {
    private static final String MARK = "an-edited-value";

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            /r/i[@id=$id]/v  | --rows,ROWS,--set,v                      | <i id="a"><v>1</v></i><i id="b"><v>9</v></i>
            /r/i/@ok         | --value,yes                              | <i id="a" ok="yes"><v>1</v></i><i id="b" ok="yes"><v>2</v></i>
            /r/i[@id=$id]    | --rows,ROWS,--remove                     | <i id="a"><v>1</v></i>
            //v              | --remove                                 | <i id="a"/><i id="b"/>
            /r/i[@id=$id]    | --rows,ROWS,--replace,--element,k,--text,v | <i id="a"><v>1</v></i><k>9</k>
            /r/i[1]          | --replace,--xml,<k/>                     | <k/><i id="b"><v>2</v></i>
            """)
    void theCommandEditsAFileInPlace(String path, String options, String expected) throws IOException {
        String declaration = "<?xml version='1.0' encoding='ISO-8859-1'?>\r\n<r é=\"\">";
        Path file = Files.writeString(
                folder.resolve("in.xml"),
                declaration + "<i id=\"a\"><v>1</v></i><i id=\"b\"><v>2</v></i></r>",
                ISO_8859_1);
        Path rows = Files.writeString(folder.resolve("rows.csv"), "id,v\nb,9\n");
        Stream<Object> arguments = Stream.of("join", "--target", file, "--out", file, "--at", path);

        Cli.run(Stream.concat(
                                arguments,
                                Stream.of(options.split(",", -1)).map(word -> word.equals("ROWS") ? rows : word))
                        .toArray())
                .succeeded();

        assertThat(Files.readString(file, ISO_8859_1)).isEqualTo(declaration + expected + "</r>");
    }

    @Test
    void everyPublicDocumentDiffersInTheEditedValueAlone() throws IOException {
        Path corpus = Cli.corpus("cases.tsv").getParent();
        int edited = 0;
        for (String line : Files.readAllLines(corpus.resolve("cases.tsv"))) {
            String[] fields = line.split("\t", -1);
            PathMatcher instances = FileSystems.getDefault().getPathMatcher("glob:" + fields[4]);
            try (Stream<Path> files = Files.walk(corpus)) {
                for (Path file : files.filter(each -> instances.matches(corpus.relativize(each))
                                && !each.toString().endsWith(".json"))
                        .toList()) {
                    XmlComposer composer = XmlComposer.into(file);
                    if (fields[1].equals("dtd")) {
                        composer.schema(HierarchicalSchema.fromDtd(corpus.resolve(fields[2]))
                                .root(fields[3])
                                .build());
                    }
                    requireOneDifference(file, composer);
                    edited++;
                }
            }
        }
        assertThat(edited).isGreaterThan(50);
    }

    private void requireOneDifference(Path file, XmlComposer composer) throws IOException {
        Path out = folder.resolve("out.xml");
        composer.set(
                        "(//*[not(node()[2])]/text()[normalize-space()] | /*[not(//text()[normalize-space()])]//@*)[last()]",
                        MARK)
                .writeTo(out);

        String before = canonical(file, file.getParent());
        String after = canonical(out, file.getParent());
        int start = after.indexOf(MARK);
        String end = after.substring(start + MARK.length());
        assertThat(before.startsWith(after.substring(0, start)) && before.endsWith(end))
                .as("%s around the value", file)
                .isTrue();
        assertThat(before.substring(start, before.length() - end.length()))
                .as("the value of %s", file)
                .doesNotContain("<");
        assertThat(declarationOf(out)).as("the declaration of %s", file).isEqualTo(declarationOf(file));
    }

    private static String canonical(Path file, Path folderOfDtd) {
        return Xmllint.output("--c14n", "--nonet", "--path", folderOfDtd, file);
    }

    private static String declarationOf(Path file) throws IOException {
        return Pattern.compile("^[^<]*<\\?xml .*?\\?>")
                .matcher(Files.readString(file, ISO_8859_1))
                .results()
                .map(found -> found.group())
                .findFirst()
                .orElse("");
    }
}
