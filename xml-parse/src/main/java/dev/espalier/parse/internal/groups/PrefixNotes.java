package dev.espalier.parse.internal.groups;

import dev.espalier.internal.layout.Shape;
import dev.espalier.internal.xml.DocumentReader;
import dev.espalier.internal.xml.NamespaceScope;
import dev.espalier.parse.internal.run.OpenRow;

/** Notes where a document declares its namespaces, so that names and values get the same prefixes when it is built. */
final class PrefixNotes {
    private final DocumentReader reader;
    private final NamespaceScope scope;

    /** Down to this depth, even an element that declares nothing needs a look. The root's is 1. */
    private int watchedDepth = Integer.MAX_VALUE;

    PrefixNotes(DocumentReader reader, NamespaceScope scope) {
        this.reader = reader;
        this.scope = scope;
    }

    /**
     * Takes the root's start tag. Without notes, building declares the schema's prefixes there.
     *
     * @param schemaHasPrefixes whether those are more than the root's namespace as the default
     */
    void readRoot(OpenRow row, boolean schemaHasPrefixes) {
        int declarations = reader.declarationCount();
        if (!schemaHasPrefixes && declarations == 1 && reader.declaredPrefix(0).isEmpty()) {
            scope.bind(1, "", reader.declaredNamespace(0));
        }
        note(1, ".", row);
        if (schemaHasPrefixes && scope.deepest() < 1) {
            row.note(".", Shape.Mark.NAMESPACE);
        }
    }

    /** Takes the start tag of another element. */
    void read(int depth, ElementState state, OpenRow row) {
        if (depth <= watchedDepth || reader.declarationCount() > 0) {
            scope.leave(depth);
            note(depth, state.path(), row);
        }
    }

    private void note(int depth, String path, OpenRow row) {
        for (int i = 0; i < reader.declarationCount(); i++) {
            String prefix = reader.declaredPrefix(i);
            String uri = reader.declaredNamespace(i);
            // XML 1.1 can take a prefix away again, which changes nothing that is read.
            if (!scope.binds(prefix, uri) && (prefix.isEmpty() || !uri.isEmpty())) {
                scope.bind(depth, prefix, uri);
                row.note(path, Shape.Mark.NAMESPACE, prefix, uri);
            }
        }
        if (!reader.prefix().equals(scope.prefixOf(reader.namespace())) && scope.hasSynonyms()) {
            scope.bind(depth, reader.prefix(), reader.namespace());
            row.note(path, Shape.Mark.PREFIX, reader.prefix());
        }
        watchedDepth = scope.hasSynonyms() ? Integer.MAX_VALUE : scope.deepest();
    }

    /** Returns the declarations in force among the children of the element at a depth. */
    NamespaceScope scopeIn(int depth) {
        scope.leave(depth + 1);
        return scope;
    }
}
