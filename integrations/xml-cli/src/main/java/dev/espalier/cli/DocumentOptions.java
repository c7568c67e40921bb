package dev.espalier.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.espalier.OutputOptions;
import dev.espalier.OutputOptions.IllegalCharacters;
import dev.espalier.build.Writable;
import java.nio.charset.Charset;
import java.nio.file.Path;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** Where and how a document is written. */
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class DocumentOptions {
    @Spec(Spec.Target.MIXEE)
    private CommandSpec command;

    @Option(
            names = "--out",
            paramLabel = "FILE",
            required = true,
            description = "The document to write, or - for standard output.")
    private Path out;

    @Option(names = "--indent", paramLabel = "N", description = "Spaces for each level (0: no line breaks are added).")
    private int indent;

    @Option(names = "--encoding", paramLabel = "NAME", description = "The document's encoding (UTF-8).")
    private Charset encoding = UTF_8;

    @Option(names = "--no-declaration", description = "Leave out the XML declaration.")
    private boolean noDeclaration;

    @Option(
            names = "--illegal-characters",
            paramLabel = "POLICY",
            description = "For characters that XML cannot carry: fail (default), replace or remove.")
    private IllegalCharacters illegalCharacters = IllegalCharacters.FAIL;

    Path out() {
        return out;
    }

    OutputOptions options() {
        try {
            return new OutputOptions(encoding, !noDeclaration, indent, illegalCharacters);
        } catch (IllegalArgumentException e) {
            throw new ParameterException(command.commandLine(), e.getMessage(), e);
        }
    }

    void write(Writable document, Terminal terminal) {
        if (out.toString().equals("-")) {
            document.writeTo(terminal.out());
        } else {
            document.writeTo(out);
        }
    }
}
