package dev.espalier.build.internal.tree;

import dev.espalier.build.internal.rows.Cells;
import dev.espalier.internal.layout.Style;
import dev.espalier.internal.xml.XmlName;
import java.util.List;
import java.util.Map;

/** The template of an element. Immutable. */
public final class ElementTemplate implements Template {
    /** An attribute, which is left out where its value is null. */
    public record Attribute(XmlName name, Cells value, boolean isId) {}

    /** A namespace declaration; the default namespace has the empty prefix. */
    public record Declaration(String prefix, String uri) {}

    /**
     * What nulls do to an element.
     *
     * @param omittedWithout it is left out where there are such cells and all are null
     * @param nilWithout it is nil where there are such cells and all are null
     */
    public record NullRule(List<Cells> omittedWithout, List<Cells> nilWithout) {
        /** The rule of an element that is always written. */
        public static final NullRule NONE = new NullRule(List.of(), List.of());
    }

    final XmlName name;
    final List<Declaration> declarations;
    final List<Attribute> attributes;
    final List<Template> content;
    /** Whether white space inside would change the data. */
    final boolean verbatim;
    /** Whether there is more than text inside. */
    final boolean hasMarkup;

    private final NullRule nulls;

    /** Takes over the lists, which must not change. Verbatim content is never indented, nor is any beside text. */
    public ElementTemplate(
            XmlName name,
            List<Declaration> declarations,
            List<Attribute> attributes,
            List<Template> content,
            NullRule nulls,
            boolean verbatim) {
        this.name = name;
        this.declarations = declarations;
        this.attributes = attributes;
        this.content = content;
        this.nulls = nulls;
        boolean hasText = false;
        boolean hasOther = false;
        for (Template part : content) {
            hasText |= part instanceof Computed || (part instanceof Text text && text.style() != Style.LAYOUT);
            hasOther |= !(part instanceof Text);
        }
        this.verbatim = verbatim || hasText;
        this.hasMarkup = hasOther;
    }

    public XmlName name() {
        return name;
    }

    /** Adds the prefixes that this element and those inside declare; the first use of a prefix wins. */
    public void collectPrefixes(Map<String, String> prefixes) {
        declarations.forEach(declaration -> prefixes.putIfAbsent(declaration.prefix(), declaration.uri()));
        for (Template part : content) {
            if (part instanceof ElementTemplate child) {
                child.collectPrefixes(prefixes);
            }
        }
    }

    boolean isOmitted(int row) {
        return allNull(nulls.omittedWithout(), row);
    }

    boolean isNil(int row) {
        return allNull(nulls.nilWithout(), row);
    }

    private static boolean allNull(List<Cells> cells, int row) {
        for (int i = 0; i < cells.size(); i++) {
            if (!cells.get(i).isNull(row)) {
                return false;
            }
        }
        return !cells.isEmpty();
    }
}
