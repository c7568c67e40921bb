package dev.espalier.build;

import dev.espalier.DataException;
import dev.espalier.LimitException;
import dev.espalier.Location;
import dev.espalier.OutputOptions.IllegalCharacters;
import dev.espalier.SchemaException;
import dev.espalier.build.internal.compose.tree.ElementTemplate;
import dev.espalier.build.internal.compose.tree.MarkupSink;
import dev.espalier.build.internal.compose.tree.ObjectRecorder;
import dev.espalier.build.internal.compose.tree.Template;
import dev.espalier.build.internal.compose.tree.TemplateBuilder;
import dev.espalier.build.internal.compose.tree.TemplateReader;
import dev.espalier.build.internal.rows.ColumnValues;
import dev.espalier.build.internal.rows.Prefetchable;
import dev.espalier.build.internal.write.LegalText;
import dev.espalier.internal.text.Messages;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ObjIntConsumer;
import tools.jackson.dataformat.xml.XmlMapper;

/** Makes the templates of fragments whose markup is in the rows: XML text, and objects. */
final class ComputedMarkup {
    private final TemplateReader reader;
    private final IllegalCharacters policy;

    ComputedMarkup(TemplateReader reader, IllegalCharacters policy) {
        this.reader = reader;
        this.policy = policy;
    }

    Template ofXml(ColumnValues texts, Map<String, String> namespaces, boolean mayHaveText) {
        XmlTexts parsed = new XmlTexts(texts, namespaces);
        return new Template.Computed(
                parsed,
                row -> about(texts, row, List.of(), value -> {
                    if (!(value instanceof CharSequence xml)) {
                        throw new DataException("XML text is needed, but the value is a "
                                + value.getClass().getSimpleName() + ".");
                    }
                    List<Template> parts = parsed.get(xml.toString());
                    return mayHaveText || (parts.size() == 1 && parts.get(0) instanceof ElementTemplate)
                            ? parts
                            : parts.stream()
                                    .filter(part -> !(part instanceof Template.Text text && isSpace(text, xml)))
                                    .toList();
                }),
                null);
    }

    private static boolean isSpace(Template.Text text, CharSequence xml) {
        if (!String.valueOf(text.value().text(0)).trim().isEmpty()) {
            throw new DataException("The fragment " + Messages.quote(xml) + " has text outside any element. It must be"
                    + " XML elements, not escaped; to write text, use an element with that column as its text.");
        }
        return true;
    }

    Template ofObjects(ColumnValues objects, XmlMapper mapper, Map<String, String> namespaces) {
        ObjectRecorder recorder = new ObjectRecorder(mapper, namespaces, policy);
        ObjIntConsumer<MarkupSink> streamed = (sink, row) -> about(objects, row, sink, value -> {
            recorder.record(value, sink);
            return sink;
        });
        return new Template.Computed(
                objects,
                row -> {
                    TemplateBuilder builder = new TemplateBuilder(false);
                    streamed.accept(builder, row);
                    return builder.result();
                },
                streamed);
    }

    /** Applies a function to a cell that is not null, and adds the row to its errors. */
    private static <T> T about(ColumnValues cells, int row, T ofNull, Function<Object, T> function) {
        Object value = cells.get(row);
        try {
            return value == null ? ofNull : function.apply(value);
        } catch (LimitException e) {
            throw new LimitException(
                    Location.of(cells.fault(row, "the fragment").reason()), e.reason());
        } catch (DataException | SchemaException e) {
            DataException fault = cells.fault(row, e.reason());
            fault.addSuppressed(e);
            throw fault;
        }
    }

    /** Parses short texts a block at a time, because starting a parser costs more than one of them does. */
    private final class XmlTexts implements Prefetchable {
        private static final int SHORT = 2_000;

        private final ColumnValues cells;
        private final Map<String, String> namespaces;
        private final List<String> block = new ArrayList<>();
        private List<List<Template>> parsed = List.of();
        private int next;

        XmlTexts(ColumnValues cells, Map<String, String> namespaces) {
            this.cells = cells;
            this.namespaces = namespaces;
        }

        @Override
        public void prefetch(int[] rows, int from, int to) {
            cells.prefetch(rows, from, to);
            block.clear();
            for (int i = from; i < to; i++) {
                if (cells.get(rows[i]) instanceof String xml && xml.length() <= SHORT) {
                    block.add(xml);
                }
            }
            parsed = reader.soundFragments(block, namespaces);
            next = 0;
        }

        List<Template> get(String xml) {
            return next < parsed.size() && block.get(next).equals(xml)
                    ? parsed.get(next++)
                    : reader.fragment(LegalText.of(xml, policy), namespaces);
        }
    }
}
