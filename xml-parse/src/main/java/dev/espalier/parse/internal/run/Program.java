package dev.espalier.parse.internal.run;

import dev.espalier.Group;
import dev.espalier.Source;
import dev.espalier.internal.xml.DocumentReader;
import java.util.List;

/** What to make of documents, compiled once. Immutable and thread-safe. */
public interface Program {
    /** Returns the groups that its machines fill; {@link Batches} knows each by its index here. */
    List<Group> groups();

    /** Opens a source, reading nothing yet. */
    DocumentReader open(Source source);

    /** Returns a machine that reads the pass's source into the pass's batches. */
    Machine start(Pass pass, DocumentReader reader);
}
