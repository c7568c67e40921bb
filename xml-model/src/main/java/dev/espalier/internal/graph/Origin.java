package dev.espalier.internal.graph;

import dev.espalier.internal.xml.DocumentValidator;
import dev.espalier.internal.xml.Dtd;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What an importer made of a schema's sources, before any shaping. */
public interface Origin {
    ElementGraph graph();

    /** Returns whether the schema was only guessed from samples, so that no grammar says what documents can hold. */
    default boolean isInferred() {
        return false;
    }

    /** Returns the DTD that documents' DOCTYPEs and entities resolve to, if the schema was made from one. */
    default @Nullable Dtd dtd() {
        return null;
    }

    /** Returns what only an XSD says, if the schema was made from one. */
    default Optional<ContentRules> contentRules() {
        return Optional.empty();
    }

    /** Returns the compiled XSD, if the schema was made from one. */
    default Optional<DocumentValidator.Factory> validator() {
        return Optional.empty();
    }
}
