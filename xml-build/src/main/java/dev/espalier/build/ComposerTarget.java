package dev.espalier.build;

import dev.espalier.Source;
import dev.espalier.build.internal.compose.tree.TemplateReader;
import dev.espalier.build.internal.rows.InputTable;
import org.jspecify.annotations.Nullable;

/** What a composer starts from. */
sealed interface ComposerTarget {
    /** A root element that is made from a table of one row. */
    record Root(Fragment fragment, InputTable row) implements ComposerTarget {}

    /** A document, which is read once because its source may be a stream. */
    final class Existing implements ComposerTarget {
        private final Source source;
        private TemplateReader.@Nullable Parsed content;

        Existing(Source source) {
            this.source = source;
        }

        TemplateReader.Parsed content(TemplateReader reader) {
            if (content == null) {
                content = reader.document(source);
            }
            return content;
        }
    }
}
