package dev.espalier.build;

import dev.espalier.DataException;
import dev.espalier.LimitException;
import dev.espalier.Location;
import dev.espalier.OutputOptions.IllegalCharacters;
import dev.espalier.SchemaException;
import dev.espalier.build.internal.rows.Cells;
import dev.espalier.build.internal.rows.Prefetchable;
import dev.espalier.build.internal.tree.ElementTemplate;
import dev.espalier.build.internal.tree.ObjectRecorder;
import dev.espalier.build.internal.tree.Template;
import dev.espalier.build.internal.tree.TemplateReader;
import dev.espalier.build.internal.write.LegalText;
import dev.espalier.internal.text.Messages;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import tools.jackson.dataformat.xml.XmlMapper;

/** Makes the templates of fragments whose markup is in the rows: XML text, and objects. */
final class ComputedMarkup {
    private final TemplateReader reader;
    private final IllegalCharacters policy;

    ComputedMarkup(TemplateReader reader, IllegalCharacters policy) {
        this.reader = reader;
        this.policy = policy;
    }

    Template ofXml(Cells texts, Map<String, String> namespaces, boolean mayHaveText) {
        XmlTexts parsed = new XmlTexts(texts, namespaces);
        return computed(texts, parsed, value -> {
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
        });
    }

    private static boolean isSpace(Template.Text text, CharSequence xml) {
        if (!String.valueOf(text.value().text(0)).trim().isEmpty()) {
            throw new DataException("The fragment " + Messages.quote(xml) + " has text outside any element. It must be"
                    + " XML elements, not escaped; to write text, use an element with that column as its text.");
        }
        return true;
    }

    Template ofObjects(Cells objects, XmlMapper mapper, Map<String, String> namespaces) {
        return computed(objects, objects, new ObjectRecorder(mapper, namespaces, policy)::record);
    }

    private static Template computed(Cells cells, Prefetchable source, Function<Object, List<Template>> markup) {
        return new Template.Computed(source, row -> {
            Object value = cells.get(row);
            try {
                return value == null ? List.of() : markup.apply(value);
            } catch (LimitException e) {
                throw new LimitException(
                        Location.of(cells.fault(row, "the fragment").reason()), e.reason());
            } catch (DataException | SchemaException e) {
                DataException fault = cells.fault(row, e.reason());
                fault.addSuppressed(e);
                throw fault;
            }
        });
    }

    /** Parses short texts a block at a time, because starting a parser costs more than one of them does. */
    private final class XmlTexts implements Prefetchable {
        private static final int SHORT = 2_000;

        private final Cells cells;
        private final Map<String, String> namespaces;
        private final List<String> block = new ArrayList<>();
        private List<List<Template>> parsed = List.of();
        private int next;

        XmlTexts(Cells cells, Map<String, String> namespaces) {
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
