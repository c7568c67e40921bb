package dev.espalier.schema;

import dev.espalier.ReadLimits;
import dev.espalier.SchemaLimits;
import dev.espalier.internal.bundle.Bundle;
import dev.espalier.internal.bundle.Finder;
import dev.espalier.internal.dtd.DtdGrammar;
import dev.espalier.internal.grammar.Budget;
import dev.espalier.internal.grammar.Grammar;
import dev.espalier.internal.grammar.GrammarNames;
import dev.espalier.internal.grammar.TypeNotes;
import dev.espalier.internal.graph.ContentRules;
import dev.espalier.internal.graph.ElementGraph;
import dev.espalier.internal.graph.Origin;
import dev.espalier.internal.shaping.WildcardOpener;
import dev.espalier.internal.validation.Declarations;
import dev.espalier.internal.validation.XsdValidator;
import dev.espalier.internal.xml.DocumentValidator;
import dev.espalier.internal.xml.Dtd;
import dev.espalier.internal.xsd.CompiledXsd;
import dev.espalier.internal.xsd.Xsd;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import javax.xml.namespace.QName;
import org.jspecify.annotations.Nullable;

/** The graph of an XSD or a DTD, with its files. */
final class GrammarOrigin implements Origin {
    private final ElementGraph graph;
    private final Bundle bundle;
    private final ReadLimits limits;
    private final boolean isAsImported;
    private final Declarations declarations;
    private DocumentValidator.@Nullable Factory validator;

    GrammarOrigin(ElementGraph graph, Bundle bundle, ReadLimits limits, boolean isAsImported) {
        this.isAsImported = isAsImported;
        this.graph = graph;
        this.bundle = bundle;
        this.limits = limits;
        this.declarations = new Declarations(() -> CompiledXsd.readDeclarations(bundle, limits));
    }

    static Importer xsd(Function<ReadLimits, Finder> files) {
        return request -> of(new Xsd(files.apply(request.readLimits())), request);
    }

    static Importer dtd(Function<ReadLimits, Finder> files) {
        return request -> of(new DtdGrammar(files.apply(request.readLimits())), request);
    }

    static GrammarOrigin of(Grammar grammar, Importer.Request request) {
        return new GrammarOrigin(
                grammar.graph(request.root(), new Budget(request.limits())),
                grammar.bundle(),
                request.readLimits(),
                true);
    }

    /** Imports the files of a trimmed schema again. */
    static GrammarOrigin of(Bundle bundle, QName root, SchemaLimits size) {
        Finder files = Finder.of(bundle, ReadLimits.DEFAULT);
        Grammar grammar = bundle.kind() == Bundle.Kind.XSD ? new Xsd(files) : new DtdGrammar(files);
        ElementGraph graph = grammar.graph(GrammarNames.inFull(root), new Budget(Budget.beforeTrimming(size)));
        return new GrammarOrigin(graph, bundle, ReadLimits.DEFAULT, true);
    }

    /** Returns whether its files alone give this graph, which no documents or other versions have added to. */
    boolean isAsImported() {
        return isAsImported;
    }

    GrammarOrigin withGraph(ElementGraph other) {
        return other.equals(graph) ? this : new GrammarOrigin(other, bundle, limits, false);
    }

    /** Reads the files again for what the graph leaves out. */
    Map<String, List<TypeNotes>> notes(SchemaLimits size) {
        Finder files = Finder.of(bundle, limits);
        Grammar grammar = bundle.kind() == Bundle.Kind.XSD ? new Xsd(files, true) : new DtdGrammar(files);
        grammar.graph(GrammarNames.inFull(graph.root().name()), new Budget(Budget.beforeTrimming(size)));
        return grammar.notes();
    }

    Bundle bundle() {
        return bundle;
    }

    @Override
    public ElementGraph graph() {
        return graph;
    }

    @Override
    public @Nullable Dtd dtd() {
        return bundle.dtd().orElse(null);
    }

    @Override
    public Optional<ContentRules> contentRules() {
        return bundle.kind() == Bundle.Kind.XSD ? Optional.of(declarations) : Optional.empty();
    }

    @Override
    public synchronized Optional<DocumentValidator.Factory> validator() {
        if (validator == null && bundle.kind() == Bundle.Kind.XSD) {
            validator = XsdValidator.of(CompiledXsd.of(bundle, limits), declarations);
        }
        return Optional.ofNullable(validator);
    }

    /** Returns this XSD with its wildcards opened for what some other graphs of the same root have in them. */
    GrammarOrigin opened(List<ElementGraph> seen, SchemaLimits schemaLimits) {
        Xsd xsd = new Xsd(Finder.of(bundle, limits));
        Budget budget = new Budget(schemaLimits);
        ElementGraph closed = xsd.graphOf(graph.root().name(), budget).orElseThrow();
        return new GrammarOrigin(new WildcardOpener(xsd, budget).open(closed, seen), bundle, limits, false);
    }
}
