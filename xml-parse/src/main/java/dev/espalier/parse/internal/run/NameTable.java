package dev.espalier.parse.internal.run;

import dev.espalier.internal.text.Messages;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds members by local name and namespace, with no key object to make. */
public final class NameTable<T extends KnownName> {
    private final List<T> members;
    private final @Nullable KnownName[] slots;

    public NameTable(List<T> members) {
        this.members = members;
        this.slots = new KnownName[Integer.highestOneBit(members.size() * 4 + 1)];
        for (T member : members) {
            int slot = home(member.localName);
            while (slots[slot] != null) {
                slot = (slot + 1) & (slots.length - 1);
            }
            slots[slot] = member;
        }
    }

    private int home(String localName) {
        // Numbered names have neighbouring hashes, which would pile up without the multiplication.
        return ((localName.hashCode() * 0x9E3779B9) >>> 12) & (slots.length - 1);
    }

    @SuppressWarnings({"unchecked", "ReferenceEquality"}) // Only members are in the slots, and names are interned.
    public @Nullable T find(String localName, String namespace) {
        for (int slot = home(localName); ; slot = (slot + 1) & (slots.length - 1)) {
            KnownName member = slots[slot];
            if (member == null || (member.localName == localName && member.namespace == namespace)) {
                return (T) member;
            }
        }
    }

    /** Returns the first member with a local name, whatever its namespace. */
    @SuppressWarnings({"unchecked", "ReferenceEquality"}) // As above.
    public @Nullable T first(String localName) {
        for (int slot = home(localName); ; slot = (slot + 1) & (slots.length - 1)) {
            KnownName member = slots[slot];
            if (member == null || member.localName == localName) {
                return (T) member;
            }
        }
    }

    public List<T> members() {
        return members;
    }

    /** Returns a sentence, with a space before it, that says what could have been there instead of a name. */
    public String expectedInsteadOf(String localName, String namespace) {
        for (T member : members) {
            if (member.localName.equals(localName)) {
                return " The schema has it in " + Messages.namespace(member.namespace) + ", but it is in "
                        + Messages.namespace(namespace) + ".";
            }
        }
        List<String> labels = members.stream().map(member -> member.label).toList();
        return labels.isEmpty()
                ? " Expected none here."
                : " Expected " + (labels.size() > 1 ? "one of " : "") + Messages.list(labels) + "."
                        + Messages.nearest(localName, labels)
                                .filter(label -> labels.size() > 1)
                                .map(label -> " Did you mean \"" + label + "\"?")
                                .orElse("");
    }
}
