package dev.espalier.cli.options;

import dev.espalier.EspalierException;
import dev.espalier.OutputOptions;
import dev.espalier.Setting;
import dev.espalier.build.Writable;
import dev.espalier.cli.terminal.Terminal;
import java.nio.file.Path;
import picocli.CommandLine.Option;

/** Where and how a document is written. */
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
public final class DocumentOptions extends SettingOptions {
    @Option(
            names = "--out",
            paramLabel = "FILE",
            required = true,
            description = "The document to write, or - for standard output.")
    private Path out;

    public DocumentOptions() {
        super(Setting.in(Setting.Scope.OUTPUT));
    }

    public Path out() {
        return out;
    }

    public OutputOptions options() {
        try {
            return settings().applyTo(OutputOptions.DEFAULT);
        } catch (EspalierException e) {
            throw usage(e.reason());
        }
    }

    public void write(Writable document, Terminal terminal) {
        if (out.toString().equals("-")) {
            document.writeTo(terminal.out());
        } else {
            document.writeTo(out);
        }
    }
}
