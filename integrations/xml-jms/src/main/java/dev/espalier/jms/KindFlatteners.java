package dev.espalier.jms;

import dev.espalier.DataException;
import dev.espalier.LimitException;
import dev.espalier.Location;
import dev.espalier.Settings;
import dev.espalier.Source;
import dev.espalier.parse.Flattener;
import dev.espalier.schema.DocumentKinds;
import dev.espalier.schema.HierarchicalSchema;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.xml.namespace.QName;

/** The flattener of each kind of message, made when the first of that kind arrives. Thread-safe. */
final class KindFlatteners {
    private final Settings settings;
    private final Map<QName, Flattener> byRoot = new HashMap<>();

    KindFlatteners(Settings settings) {
        this.settings = settings;
        // A schema that cannot be read must fail now, and not make every message look bad.
        DocumentKinds.checkSchemas(settings);
    }

    /** Returns the flattener for a message, and fails if that belongs to no kind that is wanted. */
    Flattener of(Source message) {
        Location place = Location.of(message.name());
        QName root = DocumentKinds.rootOf(message, settings)
                .orElseThrow(() -> new DataException(place, "It has no root element that would tell its kind."));
        synchronized (byRoot) {
            if (!byRoot.containsKey(root) && byRoot.size() >= DocumentKinds.MOST_KINDS) {
                throw new LimitException(
                        place,
                        "There are " + byRoot.size() + " kinds of message already, and " + root + " is another.");
            }
            return byRoot.computeIfAbsent(root, first -> flattenerOf(message, root));
        }
    }

    private Flattener flattenerOf(Source message, QName root) {
        HierarchicalSchema schema =
                DocumentKinds.of(List.of(message), settings).only().schema();
        if (!schema.root().equals(root)) {
            throw new DataException(Location.of(message.name()), "No schema was given for its root, " + root + ".");
        }
        return Flattener.builder(schema).settings(settings).build();
    }
}
