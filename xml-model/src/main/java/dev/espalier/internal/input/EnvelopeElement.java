package dev.espalier.internal.input;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.Map;
import javax.xml.namespace.QName;
import org.jspecify.annotations.Nullable;

/** One element of an envelope, or the root of a document in it. It is equal only to itself. */
final class EnvelopeElement {
    final @Nullable EnvelopeElement parent;
    final QName name;
    final EnvelopePaths.State state;

    /** The namespace of each prefix that is declared here or above. */
    final Map<String, String> namespaces;

    EnvelopeElement(
            @Nullable EnvelopeElement parent, QName name, EnvelopePaths.State state, Map<String, String> namespaces) {
        this.parent = parent;
        this.name = name;
        this.state = state;
        this.namespaces = namespaces;
    }

    /** Returns the elements from the outermost down to this one. */
    Deque<EnvelopeElement> lineage() {
        Deque<EnvelopeElement> lineage = new ArrayDeque<>();
        for (EnvelopeElement element = this; element.parent != null; element = element.parent) {
            lineage.push(element);
        }
        return lineage;
    }

    /**
     * Returns whether a value at this element is about a document: as far as their paths have the same names, they run
     * through the same elements. So the header of one message never applies to the next, while that of the file does.
     */
    boolean appliesTo(EnvelopeElement document) {
        Iterator<EnvelopeElement> own = lineage().iterator();
        for (EnvelopeElement other : document.lineage()) {
            EnvelopeElement element = own.hasNext() ? own.next() : null;
            if (element == null || !element.name.equals(other.name)) {
                return true;
            } else if (!element.equals(other)) {
                return false;
            }
        }
        return true;
    }
}
