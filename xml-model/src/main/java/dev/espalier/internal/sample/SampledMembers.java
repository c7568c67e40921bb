package dev.espalier.internal.sample;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import javax.xml.namespace.QName;
import org.jspecify.annotations.Nullable;

/** The children or the attributes of an element, found without allocating by names, which must be interned. */
final class SampledMembers {
    static final Comparator<QName> BY_NAME =
            Comparator.comparing(QName::getLocalPart).thenComparing(QName::getNamespaceURI);

    private final IdentityHashMap<String, IdentityHashMap<String, SampledMember>> byNamespace =
            new IdentityHashMap<>(1);
    // Siblings mostly share their namespace.
    private @Nullable String lastNamespace;
    private @Nullable IdentityHashMap<String, SampledMember> inLastNamespace;

    private int size;
    private int added;
    private @Nullable List<SampledMember> sorted = List.of();

    /** The member that came first last time, which is the guess for next time. */
    @Nullable
    SampledMember first;

    static QName interned(QName name) {
        return new QName(name.getNamespaceURI().intern(), name.getLocalPart().intern());
    }

    @Nullable
    @SuppressWarnings("ReferenceEquality")
    SampledMember find(String namespace, String localName) {
        if (namespace != lastNamespace || inLastNamespace == null) {
            lastNamespace = namespace;
            inLastNamespace = byNamespace.get(namespace);
        }
        return inLastNamespace == null ? null : inLastNamespace.get(localName);
    }

    @Nullable
    SampledMember find(QName name) {
        return find(name.getNamespaceURI(), name.getLocalPart());
    }

    SampledMember add(SampledMember member) {
        byNamespace
                .computeIfAbsent(member.name.getNamespaceURI(), namespace -> new IdentityHashMap<>(2))
                .put(member.name.getLocalPart(), member);
        member.number = added++;
        size++;
        sorted = null;
        return member;
    }

    void remove(SampledMember member) {
        requireNonNull(byNamespace.get(member.name.getNamespaceURI())).remove(member.name.getLocalPart());
        size--;
        sorted = null;
    }

    int size() {
        return size;
    }

    boolean isEmpty() {
        return size == 0;
    }

    /** Returns a snapshot in the order of names, so that nothing depends on which was seen first. */
    List<SampledMember> list() {
        if (sorted == null) {
            List<SampledMember> members = new ArrayList<>(size);
            byNamespace.values().forEach(byLocalName -> members.addAll(byLocalName.values()));
            members.sort((a, b) -> BY_NAME.compare(a.name, b.name));
            sorted = List.copyOf(members);
        }
        return sorted;
    }
}
