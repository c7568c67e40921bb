package dev.espalier.benchmarks.commands;

import static java.util.stream.Collectors.joining;

import dev.espalier.ScratchSpace;
import dev.espalier.benchmarks.RealShape;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Prints how long each command takes on each {@link RealShape}, as a multiple of the {@link BarePass} over the same
 * input. The arguments are the command, the corpus and the size in MB; the properties {@code shapes} and {@code jobs}
 * are regular expressions that pick from the table.
 */
public final class CommandTable {
    private static final String POSTGRES_SCHEMA = "command_table";

    private final String espalier;
    private final Path folder;
    private final Map<String, String> cells = new LinkedHashMap<>();
    private double bare;

    private CommandTable(String espalier, Path folder) {
        this.espalier = espalier;
        this.folder = folder;
    }

    public static void main(String[] args) throws IOException, InterruptedException, SQLException {
        boolean first = true;
        for (RealShape shape : RealShape.values()) {
            if (shape.label().matches(System.getProperty("shapes", ".*"))) {
                CommandTable row = new CommandTable(args[0], Files.createTempDirectory("espalier-commands"));
                try {
                    row.measure(shape, Path.of(args[1]), Long.parseLong(args[2]) * 1_000_000);
                } finally {
                    ScratchSpace.deleteTree(row.folder);
                }
                if (first) {
                    System.out.println("| Input | " + String.join(" | ", row.cells.keySet()) + " |");
                    System.out.println("|---|" + "--:|".repeat(row.cells.size()));
                    first = false;
                }
                System.out.println(
                        row.cells.values().stream().collect(joining(" | ", "| " + shape.label() + " | ", " |")));
            }
        }
    }

    private void measure(RealShape shape, Path corpus, long size)
            throws IOException, InterruptedException, SQLException {
        Path input = shape.write(corpus, folder, size);
        Path schema = corpus.resolve(shape.grammar);
        if (shape.grammar.isEmpty()) {
            schema = folder.resolve("schema.json");
            seconds(espalier, "schema", input, "--save", schema);
        }
        if (shape == RealShape.DBLP) {
            // Without a schema, its entities come from the DTD beside it.
            Files.copy(schema, input.resolveSibling("dblp.dtd"));
        }
        Object[] barePass = {
            Path.of(System.getProperty("java.home"), "bin", "java"),
            "-XX:+UseSerialGC",
            "-cp",
            System.getProperty("java.class.path"),
            BarePass.class.getName(),
            input
        };
        bare = Math.min(seconds(barePass), seconds(barePass));
        cells.put("Bare, s", String.format(Locale.ROOT, "%.1f", bare));

        time("check, 1 thread", true, espalier, "check", input, "--schema", schema, "--threads", 1);
        time("check", true, espalier, "check", input, "--schema", schema);
        time("no schema", true, espalier, "check", input);
        Path out = folder.resolve("out");
        for (String format : List.of("csv", "jsonl", "parquet")) {
            Path rows = out.resolve("rows");
            Files.createDirectory(out);
            time(format, true, espalier, "flatten", input, "--schema", schema, "--to", format, "--out", rows);
            if (!format.equals("jsonl")) {
                String job = "build " + format;
                time(job, Files.exists(rows), espalier, "build", rows, "--each", "--out", out.resolve("back"));
            }
            ScratchSpace.deleteTree(out);
        }
        time("DuckDB", true, espalier, "load", input, "--schema", schema, "--db", "jdbc:duckdb:" + out);
        timePostgres(input, schema);
        boolean xsd = shape.grammar.endsWith(".xsd");
        time("validate", xsd, espalier, "check", input, "--schema", schema, "--validate");
        // When it streams, xmllint compiles the schema again for each file.
        String stream = shape.isFolder() ? "" : "--stream";
        String xmllint = "find \"$1\" -type f -exec xmllint --noout " + stream + " --schema \"$2\" {} +";
        time("xmllint", xsd, "sh", "-c", xmllint, "sh", input, schema);
    }

    private void timePostgres(Path input, Path schema) throws IOException, InterruptedException, SQLException {
        String url = System.getenv("ESPALIER_POSTGRES_URL");
        if (url == null) {
            return;
        }
        try (Connection connection = DriverManager.getConnection(url);
                Statement sql = connection.createStatement()) {
            sql.execute("CREATE SCHEMA " + POSTGRES_SCHEMA);
            String target = url + "&currentSchema=" + POSTGRES_SCHEMA;
            time("PostgreSQL", true, espalier, "load", input, "--schema", schema, "--db", target);
            sql.execute("DROP SCHEMA " + POSTGRES_SCHEMA + " CASCADE");
        }
    }

    private void time(String job, boolean applies, Object... command) throws IOException, InterruptedException {
        if (job.matches(System.getProperty("jobs", ".*"))) {
            double ratio = applies ? seconds(command) / bare : 0;
            cells.put(job, !applies ? "" : Double.isNaN(ratio) ? "failed" : String.format(Locale.ROOT, "%.1f", ratio));
        }
    }

    /** Returns how long a process takes, or NaN if it fails. */
    private double seconds(Object... command) throws IOException, InterruptedException {
        List<String> words = new ArrayList<>();
        Stream.of(command).forEach(word -> words.add(word.toString()));
        Path log = folder.resolve("log");
        long start = System.nanoTime();
        int status = new ProcessBuilder(words)
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start()
                .waitFor();
        double seconds = (System.nanoTime() - start) / 1e9;
        if (status != 0) {
            try (Stream<String> lines = Files.lines(log)) {
                System.err.println(words.get(1) + " failed: " + lines.limit(3).collect(joining("\n")));
            }
        }
        return status == 0 ? seconds : Double.NaN;
    }
}
