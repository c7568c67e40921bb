package dev.espalier.build.internal.hierarchy.walk;

import dev.espalier.DataException;
import dev.espalier.Location;
import dev.espalier.build.internal.write.DocumentWriter;
import dev.espalier.build.internal.write.MarkupInserter;
import dev.espalier.internal.graph.Field;
import dev.espalier.internal.layout.Shape.Mark;
import dev.espalier.internal.text.Chars;
import dev.espalier.internal.threads.Workers;
import dev.espalier.internal.tokenizer.XmlName;
import dev.espalier.internal.tokenizer.XmlNames;
import dev.espalier.internal.xml.DocumentValidator;
import dev.espalier.internal.xml.Xsi;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import javax.xml.namespace.QName;
import org.jspecify.annotations.Nullable;

/** Writes elements as XML. */
public final class XmlOutput extends OutputSyntax {
    private static final XmlName SCHEMA_LOCATION = XmlName.of(Xsi.NAMESPACE, "xsi", "schemaLocation");

    private final DocumentWriter out;
    private final BuildPlan buildPlan;
    private final SchemaPrefixes prefixes;
    private final Workers workers;
    private final Supplier<MarkupInserter> fragments;
    private final XmlNames names = new XmlNames();
    private @Nullable MarkupInserter markup;
    private @Nullable DocumentValidator validator;
    private DocumentValidator.Place place = attribute -> Location.of("The document");

    private @Nullable ElementName entryName;

    /** The notes of the open elements that have comments, by their depth. */
    private final Map<Integer, ShapeNotes.About> commented = new HashMap<>();

    private int depth;
    private boolean isPiece;

    /** @param fragments gives what reads the cells that hold XML text */
    public XmlOutput(DocumentWriter out, BuildPlan buildPlan, Supplier<MarkupInserter> fragments, Workers workers) {
        this.out = out;
        this.buildPlan = buildPlan;
        this.prefixes = buildPlan.prefixes();
        this.fragments = fragments;
        this.workers = workers;
    }

    /** Has each root element from now on validated as a document. */
    public void validateWith(DocumentValidator checker) {
        validator = checker;
        out.validate(checker, attribute -> place.of(attribute));
    }

    @Override
    public @Nullable DocumentValidator validatorFor(DocumentValidator.Place source) {
        place = source;
        return validator;
    }

    @Override
    boolean hasWorkers() {
        return !isPiece && workers.exist() && out.canHandOver();
    }

    @Override
    void handOver(BiConsumer<OutputSyntax, Boolean> children) {
        int outer = depth;
        BiConsumer<DocumentWriter, Boolean> write = (writer, named) -> {
            XmlOutput piece = new XmlOutput(writer, buildPlan, fragments, workers);
            piece.depth = outer;
            piece.isPiece = true;
            children.accept(piece, named);
        };
        if (out.isOutsideRoot()) {
            // The root decides the head, so this thread must write it.
            write.accept(out, true);
        } else {
            out.handOver(workers, write);
        }
    }

    @Override
    boolean gathersNames() {
        return false;
    }

    @Override
    Chars valueOf(PendingRow row, ValueColumn cell) {
        Chars value = super.valueOf(row, cell);
        return cell.isQName() ? out.prefixes().requalify(value) : value;
    }

    private XmlName nameOf(ElementPlan use) {
        return use.name.xml(out.prefixes().forElement(use.name.namespace, use.name.prefix));
    }

    @Override
    void leaf(ElementPlan use, ElementPlan element, ValueColumn cell, Chars value) {
        if (!cell.isMarkup() && !cell.isCData()) {
            out.leaf(nameOf(use), value);
        } else if (use.isWildcard) {
            markup().copyElement(value.toString(), out);
        } else {
            super.leaf(use, element, cell, value);
        }
    }

    @Override
    void start(ElementPlan use, ElementPlan element, @Nullable QName type, ShapeNotes.About notes) {
        if (depth > 0 && entryName == null && type == null && notes.equals(ShapeNotes.About.NOTHING)) {
            out.startChild(nameOf(use));
        } else {
            startUnusual(use, type, notes);
        }
        depth++;
        if (element.mixed) {
            out.verbatim();
        }
    }

    private void startUnusual(ElementPlan use, @Nullable QName type, ShapeNotes.About notes) {
        if (depth == 0) {
            out.inherit(notes.head);
        }
        if (!notes.asides.isEmpty()) {
            writeAsides(notes, Mark.BEFORE);
            commented.put(depth, notes);
        }
        if (entryName != null) {
            startWithDeclarations(entryName, type, notes);
            entryName = null;
        } else if (depth > 0
                && notes.keepsNamespaces()
                && (type == null || !type.getNamespaceURI().isEmpty())) {
            out.startChild(nameOf(use));
        } else {
            startWithDeclarations(use.name, type, notes);
        }
        addAttributes(type, notes);
        if (!notes.whiteSpace.isEmpty()) {
            out.verbatim();
        }
    }

    @Override
    void nameEntry(String namespace, String localName) {
        entryName = new ElementName(
                new QName(namespace, localName), prefixes.graph().prefixes().getOrDefault(namespace, ""));
    }

    private void startWithDeclarations(ElementName name, @Nullable QName type, ShapeNotes.About notes) {
        boolean asSchemaSays = depth == 0 && !notes.declares;
        Map<String, String> declared = new LinkedHashMap<>(asSchemaSays ? prefixes.declaredAtRoot() : Map.of());
        declared.putAll(notes.namespaces);
        if (name.namespace.isEmpty() || (type != null && type.getNamespaceURI().isEmpty())) {
            declared.put("", "");
        }
        String prefix = asSchemaSays
                ? null
                : notes.prefix != null ? notes.prefix : out.prefixes().of(name.namespace, declared);
        XmlName written = name.xml(prefix);
        // A value's prefix is data, so it is the element's own that gives way.
        for (int n = 1; !declared.getOrDefault(written.prefix(), name.namespace).equals(name.namespace); n++) {
            written = name.xml("ns" + n);
        }
        out.alias(notes.aliases, depth == 0);
        if (asSchemaSays) {
            out.start(written);
            out.prefixes().declare(written.prefix(), written.namespace());
            declared.forEach(out.prefixes()::declare);
        } else {
            out.start(written, declared);
        }
        out.alias(Map.of(), false);
    }

    private void addAttributes(@Nullable QName type, ShapeNotes.About notes) {
        if (type != null) {
            String preferred = prefixes.graph().prefixes().getOrDefault(type.getNamespaceURI(), "");
            out.attribute(
                    DocumentWriter.XSI_TYPE,
                    out.prefixes().qualify(names.get(type.getNamespaceURI(), preferred, type.getLocalPart())));
        }
        notes.xsiAttributes.forEach((localName, value) -> out.attribute(instanceName(localName), value));
        for (List<String> added : notes.addedAttributes) {
            out.attribute(names.get(added.get(0), added.get(1), added.get(2)), added.get(3));
        }
    }

    private XmlName instanceName(String localName) {
        return localName.equals(SCHEMA_LOCATION.localName())
                ? SCHEMA_LOCATION
                : names.get(Xsi.NAMESPACE, "xsi", localName);
    }

    @Override
    void attribute(ElementPlan content, ValueColumn cell, Chars value) {
        if (cell.isMarkup()) {
            markup().copyAttributes(value.toString(), out, name -> requireUndeclared(name, content, cell));
        } else if (content.entryName == null || !Field.namesEntry(cell.field().name())) {
            out.attribute(cell.name().xml(), value);
        }
    }

    private static void requireUndeclared(XmlName name, ElementPlan content, ValueColumn wildcard) {
        for (ValueColumn cell : content.attributes) {
            if (cell.inAllVariants()
                    && !cell.equals(wildcard)
                    && cell.name().xml().means(name)) {
                throw new DataException("The attribute " + name + " has a column of its own. Put its value there.");
            }
        }
    }

    @Override
    void nil(String value) {
        out.attribute(DocumentWriter.XSI_NIL, value);
    }

    @Override
    void text(@Nullable ValueColumn cell, Chars value) {
        if (cell != null && cell.isMarkup() && !markup().isJustText(value)) {
            out.verbatim();
            markup().copy(value.toString(), out);
        } else if (cell != null && cell.isCData()) {
            out.cdata(value);
        } else {
            out.text(value);
        }
    }

    @Override
    void endAttributes() {
        out.validateStartTag();
    }

    @Override
    void end() {
        depth--;
        ShapeNotes.About notes = commented.isEmpty() ? null : commented.remove(depth);
        if (notes == null) {
            out.end();
            return;
        }
        if (notes.asides.containsKey(Mark.WITHIN)) {
            // Indentation would become the element's text.
            out.verbatim();
        }
        writeAsides(notes, Mark.WITHIN);
        writeAsides(notes, Mark.LAST);
        out.end();
        writeAsides(notes, Mark.AFTER);
    }

    private void writeAsides(ShapeNotes.About notes, Mark where) {
        notes.asides.getOrDefault(where, List.of()).forEach(out::aside);
    }

    private MarkupInserter markup() {
        if (markup == null) {
            markup = fragments.get();
        }
        return markup;
    }
}
