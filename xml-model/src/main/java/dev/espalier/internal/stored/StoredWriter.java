package dev.espalier.internal.stored;

import java.util.Collection;
import java.util.Map;
import java.util.function.Consumer;
import javax.xml.namespace.QName;
import tools.jackson.core.JsonGenerator;

/** Writes the members of the current object. Those that are empty, zero or false are left out unless it says so. */
public final class StoredWriter {
    private final JsonGenerator json;

    StoredWriter(JsonGenerator json) {
        this.json = json;
    }

    /** Writes text, even if it is empty. */
    public StoredWriter text(String name, String value) {
        json.writeStringProperty(name, value);
        return this;
    }

    public StoredWriter textIfAny(String name, String value) {
        return value.isEmpty() ? this : text(name, value);
    }

    /** Writes a number, even if it is zero. */
    public StoredWriter number(String name, long value) {
        json.writeNumberProperty(name, value);
        return this;
    }

    public StoredWriter numberUnless(long usual, String name, long value) {
        return value == usual ? this : number(name, value);
    }

    public StoredWriter flag(String name, boolean value) {
        if (value) {
            json.writeBooleanProperty(name, true);
        }
        return this;
    }

    /** Writes bytes, even if there are none. */
    public StoredWriter bytes(String name, byte[] value) {
        json.writeBinaryProperty(name, value);
        return this;
    }

    public StoredWriter name(QName name) {
        return text("name", name.getLocalPart()).textIfAny("ns", name.getNamespaceURI());
    }

    /** Writes an object, even if it is empty. */
    public StoredWriter object(String name, Runnable members) {
        json.writeObjectPropertyStart(name);
        members.run();
        json.writeEndObject();
        return this;
    }

    public <T> StoredWriter objects(String name, Collection<T> items, Consumer<T> members) {
        return list(name, items, item -> {
            json.writeStartObject();
            members.accept(item);
            json.writeEndObject();
        });
    }

    public StoredWriter texts(String name, Collection<String> items) {
        return list(name, items, json::writeString);
    }

    public StoredWriter numbers(String name, Collection<Integer> items) {
        return list(name, items, json::writeNumber);
    }

    public StoredWriter map(String name, Map<?, String> entries) {
        return entries.isEmpty()
                ? this
                : object(name, () -> entries.forEach((key, value) -> text(key.toString(), value)));
    }

    private <T> StoredWriter list(String name, Collection<T> items, Consumer<T> writer) {
        if (!items.isEmpty()) {
            json.writeArrayPropertyStart(name);
            items.forEach(writer);
            json.writeEndArray();
        }
        return this;
    }
}
