package dev.espalier.files;

import dev.espalier.EspalierException;
import dev.espalier.ledger.Fingerprint;
import dev.espalier.ledger.LoadedSource;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonEncoding;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.json.JsonFactory;

/**
 * What a growing folder knows of itself, kept as JSON Lines: one line on the folder, then one for each source.
 *
 * @param partitions the names of the partitions, separated by commas
 * @param nextOrdinal the first source ordinal that was never used
 */
record FolderLedger(
        TableFormat format, char separator, String partitions, int nextOrdinal, List<LoadedSource> sources) {
    static final String NAME = "espalier-ledger.jsonl";

    private static final int VERSION = 1;

    FolderLedger with(int nextOrdinal, List<LoadedSource> sources) {
        return new FolderLedger(format, separator, partitions, nextOrdinal, sources);
    }

    static FolderLedger read(Path file) {
        try (JsonParser json = JsonFactory.builder().build().createParser(ObjectReadContext.empty(), file)) {
            Function<String, String> head = nextLine(json);
            if (Integer.parseInt(head.apply("version")) > VERSION) {
                throw new EspalierException(file + " was written by a later release. Upgrade to append to its folder.");
            }
            List<LoadedSource> sources = new ArrayList<>();
            for (int left = Integer.parseInt(head.apply("sources")); left > 0; left--) {
                Function<String, String> line = nextLine(json);
                sources.add(new LoadedSource(
                        new Fingerprint(line.apply("source"), line.apply("location"), line.apply("sha256")),
                        Integer.parseInt(line.apply("ordinal")),
                        Long.parseLong(line.apply("rows")),
                        Instant.parse(line.apply("loaded_at"))));
            }
            return new FolderLedger(
                    TableFormat.valueOf(head.apply("format")),
                    head.apply("separator").charAt(0),
                    head.apply("partitions"),
                    Integer.parseInt(head.apply("next_ordinal")),
                    sources);
        } catch (JacksonException | IllegalArgumentException | DateTimeException e) {
            throw new EspalierException(null, file + " is damaged or cannot be read. Restore it.", e);
        }
    }

    private static Function<String, String> nextLine(JsonParser json) {
        Map<String, String> members = new HashMap<>();
        json.nextToken();
        for (String name; (name = json.nextName()) != null; ) {
            json.nextToken();
            members.put(name, json.getString());
        }
        return name -> Optional.ofNullable(members.get(name)).orElseThrow(IllegalArgumentException::new);
    }

    void write(Path file) {
        try (JsonGenerator json = JsonFactory.builder()
                .rootValueSeparator("\n")
                .build()
                .createGenerator(ObjectWriteContext.empty(), file, JsonEncoding.UTF8)) {
            json.writeStartObject()
                    .writeNumberProperty("version", VERSION)
                    .writeStringProperty("format", format.name())
                    .writeStringProperty("separator", String.valueOf(separator))
                    .writeStringProperty("partitions", partitions)
                    .writeNumberProperty("next_ordinal", nextOrdinal)
                    .writeNumberProperty("sources", sources.size())
                    .writeEndObject();
            for (LoadedSource source : sources) {
                json.writeStartObject()
                        .writeStringProperty("source", source.name())
                        .writeStringProperty("location", source.fingerprint().location())
                        .writeStringProperty("sha256", source.sha256())
                        .writeNumberProperty("ordinal", source.ordinal())
                        .writeNumberProperty("rows", source.rows())
                        .writeStringProperty("loaded_at", source.loadedAt().toString())
                        .writeEndObject();
            }
            json.writeRaw('\n');
        } catch (JacksonException e) {
            throw new EspalierException(null, "Cannot write " + NAME + ": " + e.getOriginalMessage(), e);
        }
    }
}
