package dev.espalier.internal.xsd;

import static java.util.Objects.requireNonNull;

import com.sun.xml.xsom.XSElementDecl;
import com.sun.xml.xsom.XSSchema;
import com.sun.xml.xsom.XSSchemaSet;
import dev.espalier.SchemaException;
import dev.espalier.internal.bundle.Bundle;
import dev.espalier.internal.bundle.Finder;
import dev.espalier.internal.grammar.Budget;
import dev.espalier.internal.grammar.Grammar;
import dev.espalier.internal.grammar.GrammarNames;
import dev.espalier.internal.grammar.TypeNotes;
import dev.espalier.internal.graph.ElementGraph;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import javax.xml.namespace.QName;
import org.jspecify.annotations.Nullable;

/** An XML Schema with all that it includes and imports. */
public final class Xsd implements Grammar {
    private final Finder finder;
    private final GrammarNames names = new GrammarNames();
    private final XsomLoader loader;
    private final TypeHierarchy hierarchy;
    private final Map<QName, XSElementDecl> elements = new LinkedHashMap<>();
    private @Nullable GraphMaker maker;

    /** Reads the finder's main file. */
    public Xsd(Finder finder) {
        this(finder, false);
    }

    /** @param allFacets whether to read the facets that no column depends on too, as {@link #notes} needs */
    public Xsd(Finder finder, boolean allFacets) {
        this.finder = finder;
        SchemaReferences references = new SchemaReferences(finder);
        loader = new XsomLoader(finder, references, names, allFacets);
        XSSchemaSet schemas;
        try {
            schemas = loader.load();
            hierarchy = new TypeHierarchy(schemas);
        } catch (SchemaException e) {
            throw references.withAbsentImports(e);
        }
        List<XSElementDecl> globals = new ArrayList<>();
        for (XSSchema schema : schemas.getSchemas()) {
            globals.addAll(schema.getElementDecls().values());
        }
        globals.sort(TypeHierarchy.SOURCE_ORDER);
        for (XSElementDecl element : globals) {
            if (!element.isAbstract()) {
                elements.put(TypeHierarchy.nameOf(element), element);
            }
        }
    }

    @Override
    public List<QName> roots() {
        List<QName> likeliest = new ArrayList<>();
        int best = 0;
        for (XSElementDecl element : elements.values()) {
            int likelihood = likelihood(element);
            if (likelihood > best) {
                likeliest.clear();
                best = likelihood;
            }
            if (likelihood == best) {
                likeliest.add(TypeHierarchy.nameOf(element));
            }
        }
        return likeliest;
    }

    @Override
    public boolean declares(QName root) {
        return elements.containsKey(root);
    }

    /** Prefers the main file's elements, then its namespace's, and among those the ones that nothing refers to. */
    private int likelihood(XSElementDecl element) {
        boolean inFile = finder.main().name().equals(element.getLocator().getPublicId());
        boolean inNamespace = element.getTargetNamespace().equals(loader.mainNamespace());
        return (inFile ? 4 : inNamespace ? 2 : 0) + (isFree(element) ? 1 : 0);
    }

    private boolean isFree(XSElementDecl element) {
        Set<XSElementDecl> seen = new HashSet<>();
        for (XSElementDecl member = element;
                member != null && seen.add(member);
                member = hierarchy.head(member).orElse(null)) {
            if (loader.isReferenced(member.getName())) {
                return false;
            }
        }
        return true;
    }

    @Override
    public ElementGraph graph(@Nullable String root, Budget budget) {
        QName name = names.root(root, roots(), elements.keySet(), finder.main().name());
        return graph(requireNonNull(elements.get(name)), budget);
    }

    /** Returns the graph of a global element, if there is one of this name. */
    public Optional<ElementGraph> graphOf(QName name, Budget budget) {
        return Optional.ofNullable(elements.get(name)).map(declaration -> graph(declaration, budget));
    }

    /** Returns the global elements that nothing refers to, which can only be roots or the content of wildcards. */
    public List<QName> freeElements() {
        return elements.values().stream()
                .filter(this::isFree)
                .map(TypeHierarchy::nameOf)
                .toList();
    }

    private ElementGraph graph(XSElementDecl declaration, Budget budget) {
        try {
            maker = new GraphMaker(hierarchy, budget);
            return maker.graph(declaration, names);
        } catch (RuntimeException | InternalError | StackOverflowError e) {
            throw XsomLoader.failure(SchemaEvents.locate(declaration.getLocator()), e);
        }
    }

    @Override
    public Map<String, List<TypeNotes>> notes() {
        return requireNonNull(maker).notes();
    }

    @Override
    public Bundle bundle() {
        return finder.bundle(Bundle.Kind.XSD);
    }
}
