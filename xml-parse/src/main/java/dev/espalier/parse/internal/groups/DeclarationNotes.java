package dev.espalier.parse.internal.groups;

import dev.espalier.DocumentHead;
import dev.espalier.internal.layout.Shape;
import dev.espalier.internal.tokenizer.XmlName;
import dev.espalier.internal.xml.DocumentReader;
import dev.espalier.internal.xml.NamespaceScope;
import dev.espalier.parse.internal.run.OpenRow;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Notes the head of a document, and where it declares its namespaces, so that it is built with the same. */
final class DeclarationNotes {
    private final DocumentReader reader;
    private final NamespaceScope scope;
    private final boolean startsAtRoot;
    private final boolean schemaHasPrefixes;

    /** Down to this depth, even an element that declares nothing needs a look. The root's is 1. */
    private int watchedDepth = Integer.MAX_VALUE;

    /** See {@link GroupMachine} for the arguments. */
    DeclarationNotes(DocumentReader reader, @Nullable NamespaceScope around, boolean schemaHasPrefixes) {
        this.reader = reader;
        this.scope = around == null ? new NamespaceScope() : around;
        this.startsAtRoot = around == null;
        this.schemaHasPrefixes = schemaHasPrefixes;
    }

    /** Takes the start tag of an element. */
    void read(int depth, ElementState state, OpenRow row) {
        if (depth <= watchedDepth || reader.declarationCount() > 0) {
            note(depth, state.path(), row);
        }
    }

    private void note(int depth, String path, OpenRow row) {
        scope.leave(depth);
        boolean isRoot = startsAtRoot && depth == 1;
        if (isRoot) {
            noteHead(reader.head(), row);
            // Without notes, a root is built with the schema's prefixes, or else with its namespace as the default.
            if (!schemaHasPrefixes
                    && reader.declarationCount() == 1
                    && reader.declaredPrefix(0).isEmpty()) {
                scope.bind(depth, "", reader.declaredNamespace(0));
            }
        }
        for (int i = 0; i < reader.declarationCount(); i++) {
            String prefix = reader.declaredPrefix(i);
            String uri = reader.declaredNamespace(i);
            String written = reader.asWritten(prefix, uri);
            if (!written.equals(uri)) {
                row.note(path, Shape.Mark.ALIAS, uri, written);
            }
            // XML 1.1 can take a prefix away again, which changes nothing that is read.
            if (!scope.binds(prefix, uri) && (prefix.isEmpty() || !uri.isEmpty())) {
                scope.bind(depth, prefix, uri);
                row.note(path, Shape.Mark.NAMESPACE, prefix, uri);
            }
        }
        if (isRoot && schemaHasPrefixes && scope.deepest() < depth) {
            row.note(path, Shape.Mark.NAMESPACE);
        }
        if (!reader.prefix().equals(scope.prefixOf(reader.namespace())) && scope.hasSynonyms()) {
            scope.bind(depth, reader.prefix(), reader.namespace());
            row.note(path, Shape.Mark.PREFIX, reader.prefix());
        }
        watchedDepth = scope.hasSynonyms() ? Integer.MAX_VALUE : Math.max(scope.deepest(), startsAtRoot ? 1 : 0);
    }

    private void noteHead(DocumentHead head, OpenRow row) {
        Boolean standalone = head.standalone();
        if (head.version() != null || standalone != null) {
            row.note(
                    ".",
                    Shape.Mark.DECLARATION,
                    Objects.toString(head.version(), ""),
                    standalone == null ? "" : standalone ? "yes" : "no");
        }
        for (DocumentHead.Part part : head.prolog()) {
            if (part instanceof DocumentHead.Doctype doctype) {
                for (DocumentHead.Unparsed each : doctype.unparsed()) {
                    row.note(".", Shape.Mark.UNPARSED, each.name(), each.publicId(), each.systemId(), each.notation());
                }
                boolean afterRoot = doctype.name().equals(XmlName.qualified(reader.prefix(), reader.localName()));
                row.note(
                        ".",
                        Shape.Mark.DOCTYPE,
                        afterRoot ? "" : doctype.name(),
                        doctype.publicId(),
                        doctype.systemId());
            } else if (part instanceof DocumentHead.Instruction instruction) {
                row.note(".", Shape.Mark.INSTRUCTION, instruction.target(), instruction.data());
            }
        }
    }

    /** Returns the declarations in force among the children of the element at a depth. */
    NamespaceScope scopeIn(int depth) {
        scope.leave(depth + 1);
        return scope;
    }
}
