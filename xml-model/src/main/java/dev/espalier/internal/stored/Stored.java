package dev.espalier.internal.stored;

import dev.espalier.internal.text.Messages;
import java.util.ArrayList;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import javax.xml.namespace.QName;

/** A value in a stored file. A member that is left out reads as its type's empty value, where the caller allows it. */
public final class Stored {
    /** Says how a file is damaged; {@link StoredFormat} adds which file, and what to do. */
    static final class Damage extends RuntimeException {
        private static final long serialVersionUID = 1L;

        Damage(String how) {
            super(how);
        }
    }

    private final Object value;
    private final String label;

    Stored(Object value, String label) {
        this.value = value;
        this.label = label;
    }

    /** Refuses the file as damaged unless something holds. */
    public static void check(boolean holds, String otherwise) {
        if (!holds) {
            throw new Damage(otherwise);
        }
    }

    public Optional<Stored> find(String name) {
        Map<?, ?> members = as(Map.class, "an object");
        return Optional.ofNullable(members.get(name)).map(member -> new Stored(member, name));
    }

    public Stored get(String name) {
        return find(name).orElseThrow(() -> new Damage(Messages.quote(name) + " is missing"));
    }

    public String text() {
        return as(String.class, "text");
    }

    public String text(String name) {
        return find(name).map(Stored::text).orElse("");
    }

    public long number() {
        return as(Long.class, "a whole number");
    }

    public long number(String name) {
        return find(name).map(Stored::number).orElse(0L);
    }

    public int integer() {
        if (number() != (int) number()) {
            throw wrong("a smaller number");
        }
        return (int) number();
    }

    /** Returns a position in a list of the given size. */
    public int index(int size) {
        if (number() < 0 || number() >= size) {
            throw wrong("from 0 to " + (size - 1));
        }
        return (int) number();
    }

    public boolean flag() {
        return as(Boolean.class, "true or false");
    }

    public boolean flag(String name) {
        return find(name).map(Stored::flag).orElse(false);
    }

    public byte[] bytes() {
        try {
            return Base64.getDecoder().decode(text());
        } catch (IllegalArgumentException e) {
            throw wrong("base64");
        }
    }

    /** Returns the name that {@link StoredWriter#name} wrote into this object, interned as readers' names are. */
    public QName name() {
        return new QName(text("ns").intern(), get("name").text().intern());
    }

    public <T> T word(Vocabulary<T> vocabulary) {
        return vocabulary.find(text()).orElseThrow(() -> wrong("one of " + vocabulary));
    }

    public <T> List<T> list(String name, Function<Stored, T> reader) {
        List<T> items = new ArrayList<>();
        find(name).ifPresent(list -> {
            for (Object item : list.as(List.class, "a list")) {
                items.add(reader.apply(new Stored(item, name)));
            }
        });
        return items;
    }

    public <T> Map<String, T> map(String name, Function<Stored, T> reader) {
        Map<String, T> entries = new LinkedHashMap<>();
        find(name).ifPresent(object -> {
            Map<?, ?> members = object.as(Map.class, "an object");
            members.forEach((key, member) -> entries.put((String) key, reader.apply(new Stored(member, name))));
        });
        return entries;
    }

    private <T> T as(Class<T> type, String expected) {
        if (!type.isInstance(value)) {
            throw wrong(expected);
        }
        return type.cast(value);
    }

    private Damage wrong(String expected) {
        return new Damage(Messages.quote(label) + " must be " + expected);
    }
}
