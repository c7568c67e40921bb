package dev.espalier.build;

import dev.espalier.Source;
import dev.espalier.build.internal.rows.Table;
import dev.espalier.build.internal.tree.Template;
import dev.espalier.build.internal.tree.TemplateReader;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a composer starts from. */
sealed interface Target {
    /** A root element that is made from a table of one row. */
    record Root(Fragment fragment, Table row) implements Target {}

    /** A document, which is read once because its source may be a stream. */
    final class Existing implements Target {
        private final Source source;
        private @Nullable List<Template> content;

        Existing(Source source) {
            this.source = source;
        }

        List<Template> content(TemplateReader reader) {
            if (content == null) {
                content = reader.document(source);
            }
            return content;
        }
    }
}
