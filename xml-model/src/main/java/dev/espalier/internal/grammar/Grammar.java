package dev.espalier.internal.grammar;

import dev.espalier.internal.bundle.Bundle;
import dev.espalier.internal.graph.ElementGraph;
import java.util.List;
import java.util.Map;
import javax.xml.namespace.QName;
import org.jspecify.annotations.Nullable;

/** A parsed XSD or DTD. Not thread-safe. */
public interface Grammar {
    /** Returns the elements that documents most likely start with. Any other global element can be a root too. */
    List<QName> roots();

    /** Returns whether a document can start with an element. */
    boolean declares(QName root);

    /**
     * Returns what documents with the given root can contain.
     *
     * @param root {@code name}, {@code prefix:name} or <code>{namespace}name</code>; null for the only one of {@link
     *     #roots()}
     */
    ElementGraph graph(@Nullable String root, Budget budget);

    /** Returns the notes on each variant of the types of the last graph, by their keys. */
    Map<String, List<TypeNotes>> notes();

    Bundle bundle();
}
