package dev.espalier.cli.options;

import dev.espalier.Settings;
import dev.espalier.Source;
import dev.espalier.cli.terminal.Terminal;
import dev.espalier.schema.DocumentKind;
import dev.espalier.schema.DocumentKinds;
import dev.espalier.schema.TableNames;
import java.util.List;

/** Sorts a command's documents into kinds, and tells the user what that found. */
public final class Kinds {
    private Kinds() {}

    static DocumentKinds sort(Settings settings, List<Source> documents, Terminal terminal) {
        DocumentKinds kinds = DocumentKinds.of(documents, settings);
        kinds.passedOver()
                .forEach((kind, count) -> terminal.note("Passed over " + count
                        + (count == 1 ? " document" : " documents") + " of the kind " + kind + "."));
        return kinds;
    }

    static List<DocumentKind> all(Settings settings, List<Source> documents, Terminal terminal) {
        List<DocumentKind> kinds = sort(settings, documents, terminal).list();
        for (DocumentKind kind : kinds) {
            kind.schema()
                    .warnings()
                    .forEach(warning ->
                            terminal.note("warning: " + (kinds.size() > 1 ? kind.name() + ": " : "") + warning));
            kinds.stream()
                    .takeWhile(earlier -> !earlier.name().equals(kind.name()))
                    .filter(earlier -> TableNames.areVersions(earlier.schema(), kind.schema()))
                    .findFirst()
                    .ifPresent(earlier -> terminal.note(earlier.name() + " and " + kind.name()
                            + " look like versions of one kind. To give them the same tables, add --alias-namespace "
                            + earlier.schema().root().getNamespaceURI() + "="
                            + kind.schema().root().getNamespaceURI()));
        }
        return kinds;
    }

    /** For a command that works with one schema. */
    public static DocumentKind only(Settings settings, List<Source> documents, Terminal terminal) {
        DocumentKind kind = sort(settings, documents, terminal).only();
        kind.schema().warnings().forEach(warning -> terminal.note("warning: " + warning));
        return kind;
    }
}
