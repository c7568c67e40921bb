package dev.espalier.internal.xml;

import dev.espalier.DocumentHead;
import dev.espalier.Location;
import dev.espalier.internal.text.Chars;
import java.util.List;
import java.util.Map;
import javax.xml.namespace.QName;
import org.jspecify.annotations.Nullable;

/**
 * The events of one document, within its {@link ReadLimits}. Comments, processing instructions and the DOCTYPE are
 * left out, and entities are expanded. Names and namespaces are interned, and no namespace is the empty string.
 * Failures are always an {@link EspalierException}. Not thread-safe.
 */
public interface DocumentReader extends AutoCloseable {
    /** A start tag. There is one outermost element for each document, and in JSON for each record. */
    int START = 1;
    /** An end tag. */
    int END = 2;
    /** Text inside an element, which may come in several pieces. */
    int TEXT = 3;
    /** JSON only: the member named by {@link #localName()} is an empty array. No end tag follows. */
    int EMPTY_LIST = 4;
    /** The end of the source, which is the first event of one that is empty or blank. */
    int END_OF_INPUT = 5;

    /** Moves to the next event and returns it. */
    int next();

    /** Moves to the next event that is not blank text, and returns it. */
    default int nextNotBlank() {
        int event = next();
        while (event == TEXT && isBlank()) {
            event = next();
        }
        return event;
    }

    /**
     * Moves to the next event, and may pass over blank text from a line break on. That only saves time, so the caller
     * must still expect any text.
     */
    default int nextNotIndentation() {
        return next();
    }

    /** Moves to the next event that is not text, and returns it. The text need not even be decoded. */
    default int nextTag() {
        int event = next();
        while (event == TEXT) {
            event = next();
        }
        return event;
    }

    /**
     * Moves from the current text to an end tag that plainly follows it, and returns whether it has. The text stays lent.
     * That only saves time, so the next event may still be an end tag.
     */
    default boolean takeEndTag() {
        return false;
    }

    /**
     * Moves on inside an element to the start tag of its next child that has a slot, and returns that. Other children are
     * skipped whole. If none is left, it stops at the element's end tag and returns {@link NameIndex#ABSENT}.
     */
    default int nextChild(NameIndex wanted) {
        for (int event = nextTag(), skipped = 0; event != END || skipped-- > 0; event = nextTag()) {
            int slot = event == START && skipped++ == 0 ? wanted.slotOf(localName()) : NameIndex.ABSENT;
            if (slot != NameIndex.ABSENT) {
                return slot;
            }
        }
        return NameIndex.ABSENT;
    }

    String localName();

    String namespace();

    /** Returns the prefix of the element, or the empty string. */
    String prefix();

    int attributeCount();

    /** Returns false if it is certain that no attribute so far is in the {@code xsi} namespace. */
    default boolean mayUseXsi() {
        return true;
    }

    String attributeLocalName(int index);

    String attributeNamespace(int index);

    String attributePrefix(int index);

    /** Lends an attribute's value until the next call. */
    Chars attributeValue(int index);

    /** Returns the trimmed value of the attribute with a local name, or the empty string. */
    default String attribute(String localName) {
        int index = indexOfAttribute(null, localName);
        return index < 0 ? "" : attributeValue(index).toString().strip();
    }

    /** Returns the index of an attribute, in any namespace if that is null, or -1. The local name must be interned. */
    @SuppressWarnings("ReferenceEquality")
    default int indexOfAttribute(@Nullable String namespace, String localName) {
        for (int i = 0; i < attributeCount(); i++) {
            if (attributeLocalName(i) == localName && (namespace == null || namespace.equals(attributeNamespace(i)))) {
                return i;
            }
        }
        return -1;
    }

    /** Returns how many namespaces the start tag declares. */
    int declarationCount();

    /** Returns a declared prefix, or the empty string for the default namespace. */
    String declaredPrefix(int index);

    String declaredNamespace(int index);

    /** Returns the namespace that a prefix stands for here, or null if it is not declared. */
    @Nullable
    String resolve(String prefix);

    /** Returns the name that a value such as {@code p:Wagon} stands for here, or null if its prefix is not declared. */
    default @Nullable QName resolveName(String value) {
        int colon = value.indexOf(':');
        String prefix = value.substring(0, Math.max(0, colon));
        String namespace = resolve(prefix);
        return namespace == null && colon >= 0 ? null : new QName(namespace, value.substring(colon + 1), prefix);
    }

    /** Returns the namespace of a prefix as the document has it, which differs if that is read under an alias. */
    default String asWritten(String prefix, String namespace) {
        return namespace;
    }

    /** Returns the namespace of each prefix that is declared here, the default one under the empty string. */
    default Map<String, String> namespacesInScope() {
        return Map.of();
    }

    /** Returns, at the start tag of a root, what stands before it. */
    default DocumentHead head() {
        return DocumentHead.NONE;
    }

    /** Has the reader add what it leaves out to a list, which the caller empties, if it can. Call it before reading. */
    default DocumentReader keepAsidesIn(List<Aside> list) {
        return this;
    }

    /** Lends the current text until the next call. */
    Chars text();

    /** Returns whether the current text is only white space. */
    boolean isBlank();

    /** Returns where the current event starts; the path is left empty. */
    Location location();

    /** Returns about how many bytes of the source have been read. */
    long bytesRead();

    /**
     * Turns the counting of names towards their limit off or on again. A caller that finds every name in a schema knows
     * that they are few, and can save the time until it meets one that is not there.
     */
    default void countNames(boolean counting) {}

    /** Moves from a start tag to its end tag. */
    default void skipElement() {
        nextChild(NameIndex.EMPTY);
    }

    @Override
    void close();
}
