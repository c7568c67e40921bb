package dev.espalier.build.internal.compose.tree;

import dev.espalier.build.internal.rows.ColumnValues;
import dev.espalier.build.internal.write.DocumentWriter;
import dev.espalier.internal.layout.Style;
import dev.espalier.internal.tokenizer.XmlName;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The template of an element. Immutable. */
public final class ElementTemplate implements Template {
    /** An attribute, which is left out where its value is null. */
    public record Attribute(XmlName name, ColumnValues value, boolean isId) {}

    /** A namespace declaration; the default namespace has the empty prefix. */
    public record Declaration(String prefix, String uri) {}

    /**
     * What nulls do to an element.
     *
     * @param omittedWithout it is left out where there are such cells and all are null
     * @param nilWithout it is nil where there are such cells and all are null
     */
    public record NullRule(List<ColumnValues> omittedWithout, List<ColumnValues> nilWithout) {
        /** The rule of an element that is always written. */
        public static final NullRule NONE = new NullRule(List.of(), List.of());
    }

    private static final Declaration[] NO_DECLARATIONS = {};
    private static final Attribute[] NO_ATTRIBUTES = {};
    private static final Template[] NO_CONTENT = {};
    private static final ColumnValues[] NO_CELLS = {};

    final XmlName name;
    // Arrays, because the writer walks them for every row.
    final Declaration[] declarations;
    final Attribute[] attributes;
    final Template[] content;
    /** Whether white space inside would change the data. */
    final boolean verbatim;
    /** Whether there is more than text inside. */
    final boolean hasMarkup;

    /** Whether its start tag has only the name. */
    final boolean isBare;

    /** The text that is all of the content, if the element is left out just where that is null. */
    final @Nullable Text soleText;

    private final ColumnValues[] omittedWithout;
    private final ColumnValues[] nilWithout;

    /** Creates a template. Verbatim content is never indented, nor is any beside text. */
    public ElementTemplate(
            XmlName name,
            List<Declaration> declarations,
            List<Attribute> attributes,
            List<Template> content,
            NullRule nulls,
            boolean verbatim) {
        this.name = name;
        this.declarations = declarations.isEmpty() ? NO_DECLARATIONS : declarations.toArray(new Declaration[0]);
        this.attributes = attributes.isEmpty() ? NO_ATTRIBUTES : attributes.toArray(new Attribute[0]);
        this.content = content.isEmpty() ? NO_CONTENT : content.toArray(new Template[0]);
        this.omittedWithout = nulls.omittedWithout().toArray(NO_CELLS);
        this.nilWithout = nulls.nilWithout().toArray(NO_CELLS);
        boolean hasText = false;
        boolean hasOther = false;
        for (Template part : this.content) {
            hasText |= part instanceof Computed || (part instanceof Text text && text.style() != Style.LAYOUT);
            hasOther |= !(part instanceof Text);
        }
        this.verbatim = verbatim || hasText;
        this.hasMarkup = hasOther;
        this.isBare = declarations.isEmpty() && attributes.isEmpty();
        this.soleText = omittedWithout.length == 1
                        && content.size() == 1
                        && content.get(0) instanceof Text text
                        && text.value() == omittedWithout[0]
                ? text
                : null;
    }

    public XmlName name() {
        return name;
    }

    @Override
    public ElementTemplate element() {
        return this;
    }

    ElementTemplate withAttributes(List<Attribute> others) {
        return new ElementTemplate(
                name,
                List.of(declarations),
                others,
                List.of(content),
                new NullRule(List.of(omittedWithout), List.of(nilWithout)),
                verbatim);
    }

    /** Adds the prefixes that this element and those inside declare; the first use of a prefix wins. */
    public void collectPrefixes(Map<String, String> prefixes) {
        for (Declaration declaration : declarations) {
            prefixes.putIfAbsent(declaration.prefix(), declaration.uri());
        }
        for (Template part : content) {
            if (part instanceof ElementTemplate child) {
                child.collectPrefixes(prefixes);
            }
        }
    }

    /** Adds the prefixes that the names of this element and those inside have; the first use of a prefix wins. */
    public void collectUsedPrefixes(Map<String, String> prefixes) {
        prefixes.putIfAbsent(name.prefix(), name.namespace());
        for (Attribute attribute : attributes) {
            prefixes.putIfAbsent(attribute.name().prefix(), attribute.name().namespace());
        }
        for (Template part : content) {
            // Any list could hold a null and hardly any does, so only a single child's nil counts.
            if (part instanceof ElementTemplate single && single.nilWithout.length > 0) {
                prefixes.putIfAbsent(DocumentWriter.XSI_NIL.prefix(), DocumentWriter.XSI_NIL.namespace());
            }
            ElementTemplate child = part instanceof Repeated items ? items.element() : part.element();
            if (child != null) {
                child.collectUsedPrefixes(prefixes);
            }
        }
    }

    @Override
    public void prefetch(int[] rows, int from, int to) {
        for (Attribute attribute : attributes) {
            attribute.value().prefetch(rows, from, to);
        }
        for (Template part : content) {
            part.prefetch(rows, from, to);
        }
    }

    boolean isOmitted(int row) {
        return allNull(omittedWithout, row);
    }

    boolean isNil(int row) {
        return allNull(nilWithout, row);
    }

    private static boolean allNull(ColumnValues[] columns, int row) {
        for (ColumnValues cells : columns) {
            if (!cells.isNull(row)) {
                return false;
            }
        }
        return columns.length > 0;
    }
}
