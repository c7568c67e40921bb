package dev.espalier.build.internal.compose.tree;

import dev.espalier.build.internal.rows.ColumnValues;
import dev.espalier.build.internal.rows.ItemTable;
import dev.espalier.build.internal.rows.Prefetchable;
import dev.espalier.internal.xml.Aside;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Makes part of a document from a row. Parsed XML is a template whose values are all constants. */
public sealed interface Template extends Prefetchable
        permits ElementTemplate, Template.Repeated, Template.Text, Template.Note, Template.Computed {
    /** How text is written. */
    enum Style {
        PLAIN,
        CDATA,
        /** A parsed line break between tags, or the nothing in {@code <e></e>}. It gives way to our own indentation. */
        LAYOUT
    }

    /** Returns the template of the elements that it makes, if all are of one kind. */
    default @Nullable ElementTemplate element() {
        return null;
    }

    /** An element for each of a row's items. */
    record Repeated(ElementTemplate element, ItemTable items) implements Template {
        void forEach(int row, IntConsumer action) {
            IntStream.range(items.firstOf(row), items.firstOf(row + 1)).forEach(action);
        }
    }

    /** Text, which is left out where its value is null. */
    record Text(ColumnValues value, Style style) implements Template {
        @Override
        public void prefetch(int[] rows, int from, int to) {
            value.prefetch(rows, from, to);
        }
    }

    /** A comment, processing instruction or DOCTYPE. */
    record Note(Aside aside) implements Template {}

    /**
     * Markup that differs from row to row, and is made anew when needed so that it takes no memory.
     *
     * @param streamed gives the same without making templates, if it can
     */
    record Computed(
            Prefetchable source,
            IntFunction<List<Template>> markup,
            @Nullable ObjIntConsumer<MarkupSink> streamed) implements Template {
        @Override
        public void prefetch(int[] rows, int from, int to) {
            source.prefetch(rows, from, to);
        }
    }
}
