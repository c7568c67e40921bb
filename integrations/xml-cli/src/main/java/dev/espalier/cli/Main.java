package dev.espalier.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.espalier.EspalierException;
import dev.espalier.ValidationException;
import dev.espalier.cli.command.Commands;
import dev.espalier.cli.options.Hyphenated;
import dev.espalier.cli.options.SettingOptions;
import dev.espalier.cli.terminal.Terminal;
import dev.espalier.jdbc.Databases;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.util.Objects;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.ScopeType;

/** The {@code espalier} command. It exits with 0 when done, 1 for bad input and 2 for bad usage. */
@Command(
        name = "espalier",
        description = "Turns hierarchical XML into typed, keyed rows, and rows into XML.",
        mixinStandardHelpOptions = true,
        versionProvider = Main.Version.class,
        sortOptions = false,
        abbreviateSynopsis = true,
        usageHelpWidth = 110,
        scope = ScopeType.INHERIT)
public final class Main {
    private static final int BAD_INPUT = 1;
    private static final int BAD_USAGE = 2;

    private Main() {}

    /** Runs a command and exits. */
    @SuppressWarnings("SystemConsoleNull") // On Java 17, null is how a missing terminal shows.
    public static void main(String[] args) {
        boolean interactive = System.console() != null;
        PrintWriter err = new PrintWriter(new OutputStreamWriter(System.err, UTF_8), true);
        System.exit(run(new Terminal(System.in, new FileOutputStream(FileDescriptor.out), err, interactive), args));
    }

    /** Runs a command in this JVM, and returns its exit status. */
    public static int run(InputStream in, OutputStream out, PrintWriter err, String... args) {
        return run(new Terminal(in, out, err, false), args);
    }

    private static int run(Terminal terminal, String... args) {
        CommandLine line = new CommandLine(new Main());
        Commands.addTo(line, terminal, args.length == 0 ? "" : args[0]);
        SettingOptions.addTo(line.getCommandSpec());
        Hyphenated.registerIn(line);
        line.setOut(new PrintWriter(new OutputStreamWriter(terminal.out(), UTF_8), true))
                .setErr(terminal.err())
                .setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setParameterExceptionHandler((failure, unused) -> badUsage(terminal, failure))
                .setExecutionExceptionHandler((failure, command, unused) -> badInput(terminal, failure, command));
        try {
            return line.execute(args);
        } catch (OutOfMemoryError e) {
            terminal.note("espalier: Out of memory. Give Java more, for example with JAVA_OPTS=-Xmx4g.");
            return BAD_INPUT;
        }
    }

    private static int badUsage(Terminal terminal, CommandLine.ParameterException failure) {
        terminal.note("espalier: " + Databases.redact(String.valueOf(failure.getMessage())));
        CommandLine.UnmatchedArgumentException.printSuggestions(failure, terminal.err());
        terminal.note("See '" + failure.getCommandLine().getCommandSpec().qualifiedName() + " --help'.");
        return BAD_USAGE;
    }

    private static int badInput(Terminal terminal, Exception failure, CommandLine command) {
        if (failure instanceof ValidationException invalid) {
            invalid.faults().forEach(fault -> terminal.note(fault.toString()));
            terminal.note("espalier: " + SettingOptions.respell(invalid.summary(), command.getCommandSpec()));
            return BAD_INPUT;
        }
        boolean ours = failure instanceof EspalierException;
        terminal.note("espalier: "
                + (ours
                        ? SettingOptions.respell(String.valueOf(failure.getMessage()), command.getCommandSpec())
                        : "Internal error, please report it: " + failure));
        if (!ours && Boolean.getBoolean("espalier.trace")) {
            failure.printStackTrace(terminal.err());
        }
        return BAD_INPUT;
    }

    static final class Version implements IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {
                "espalier "
                        + Objects.requireNonNullElse(Main.class.getPackage().getImplementationVersion(), "(unpackaged)")
            };
        }
    }
}
