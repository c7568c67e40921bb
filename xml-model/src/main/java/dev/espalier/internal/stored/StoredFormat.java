package dev.espalier.internal.stored;

import dev.espalier.EspalierException;
import dev.espalier.Location;
import dev.espalier.SchemaException;
import dev.espalier.Source;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.StreamWriteFeature;
import tools.jackson.core.exc.StreamReadException;
import tools.jackson.core.json.JsonFactory;

/**
 * A kind of file that is one JSON object, which names its format and version. Only Jackson's streaming API is used,
 * because starting its mapper takes longer than most runs of the command.
 *
 * @param id the value of the member {@code format}
 * @param version the version that is written, and the newest that is read
 * @param title what messages call such a file
 */
public record StoredFormat(String id, int version, String title) {
    private static final JsonFactory FACTORY = JsonFactory.builder()
            .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxNestingDepth(32)
                    .maxStringLength(Integer.MAX_VALUE)
                    .maxNameLength(Integer.MAX_VALUE)
                    .build())
            .build();

    /** Writes a file with the given members, and leaves the stream open. */
    public void write(OutputStream out, Consumer<StoredWriter> members) throws IOException {
        try (JsonGenerator json = FACTORY.createGenerator(ObjectWriteContext.empty(), out)) {
            json.writeStartObject();
            members.accept(new StoredWriter(json).text("format", id).number("version", version));
            json.writeEndObject();
            json.writeRaw('\n');
        } catch (JacksonException e) {
            throw e.getCause() instanceof IOException failedWrite ? failedWrite : new IOException(e);
        }
    }

    /**
     * Reads a file and makes something of it.
     *
     * @throws SchemaException if the file is of another kind, newer or damaged
     */
    public <T> T read(Source source, Function<Stored, T> reader) {
        try (InputStream in = source.open();
                JsonParser json = FACTORY.createParser(ObjectReadContext.empty(), in)) {
            return reader.apply(parse(json, source));
        } catch (IOException e) {
            throw EspalierException.io("read", source, e);
        } catch (JacksonException e) {
            if (e.getCause() instanceof IOException failedRead) {
                throw EspalierException.io("read", source, failedRead);
            }
            boolean cut = String.valueOf(e.getMessage()).contains("end-of-input");
            throw damaged(source, cut ? "it ends too early" : "it is not valid JSON", e);
        } catch (Stored.Damage e) {
            throw damaged(source, String.valueOf(e.getMessage()), e);
        } catch (EspalierException e) {
            throw e;
        } catch (RuntimeException e) {
            // Parts that are each well-formed can still contradict each other in more ways than are worth a check.
            throw damaged(source, "its parts do not fit together", e);
        }
    }

    /** Returns whether a source starts as {@link #write} starts a file. */
    public boolean starts(Source source) {
        try (InputStream in = source.open();
                JsonParser json = FACTORY.createParser(ObjectReadContext.empty(), in)) {
            return startsObject(json) && "format".equals(json.nextName()) && id.equals(json.nextStringValue());
        } catch (IOException | JacksonException unreadable) {
            return false;
        }
    }

    private Stored parse(JsonParser json, Source source) {
        Map<String, Object> members = new LinkedHashMap<>();
        if (!startsObject(json)) {
            throw foreign(source);
        }
        for (String name = json.nextName(); name != null; name = json.nextName()) {
            json.nextToken();
            members.put(name, value(json));
            // A newer version may be laid out in any way, so it is refused before the rest is read.
            if (id.equals(members.get("format")) && members.get("version") instanceof Long found && found > version) {
                throw new SchemaException(
                        Location.of(source.name()),
                        "This " + title + " has format version " + found + ", and this release reads up to version "
                                + version + ". Use a newer release of Espalier.",
                        null);
            }
        }
        if (!id.equals(members.get("format"))) {
            throw foreign(source);
        }
        Stored file = new Stored(members, "the file");
        Stored.check(file.get("version").integer() > 0, "its version is below 1");
        Stored.check(json.nextToken() == null, "something follows its end");
        return file;
    }

    private static boolean startsObject(JsonParser json) {
        try {
            return json.nextToken() == JsonToken.START_OBJECT;
        } catch (StreamReadException notJson) {
            return false;
        }
    }

    private static Object value(JsonParser json) {
        switch (json.currentToken()) {
            case START_OBJECT -> {
                Map<String, Object> members = new LinkedHashMap<>();
                for (String name = json.nextName(); name != null; name = json.nextName()) {
                    json.nextToken();
                    members.put(name, value(json));
                }
                return members;
            }
            case START_ARRAY -> {
                List<Object> items = new ArrayList<>();
                while (json.nextToken() != JsonToken.END_ARRAY) {
                    items.add(value(json));
                }
                return items;
            }
            default -> {
                return switch (json.currentToken()) {
                    case VALUE_STRING -> json.getString();
                    case VALUE_NUMBER_INT -> json.getLongValue();
                    case VALUE_TRUE, VALUE_FALSE -> json.getBooleanValue();
                    default -> json.currentToken();
                };
            }
        }
    }

    private SchemaException foreign(Source source) {
        return new SchemaException(
                Location.of(source.name()),
                "This is no " + title + ", which would be JSON with \"format\": \"" + id + "\".",
                null);
    }

    private SchemaException damaged(Source source, String how, Exception cause) {
        return new SchemaException(
                Location.of(source.name()),
                "This " + title + " is damaged: " + how + ". Restore it from a copy, or make it again.",
                cause);
    }
}
