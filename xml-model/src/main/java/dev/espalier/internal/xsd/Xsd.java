package dev.espalier.internal.xsd;

import static java.util.Objects.requireNonNull;

import com.sun.xml.xsom.XSElementDecl;
import com.sun.xml.xsom.XSSchemaSet;
import dev.espalier.internal.bundle.Bundle;
import dev.espalier.internal.bundle.Finder;
import dev.espalier.internal.grammar.Grammar;
import dev.espalier.internal.grammar.Names;
import dev.espalier.internal.graph.ElementGraph;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import javax.xml.namespace.QName;
import org.jspecify.annotations.Nullable;

/** An XML Schema with all that it includes and imports. */
public final class Xsd implements Grammar {
    private final Finder finder;
    private final Names names = new Names();
    private final Loader loader;
    private final Hierarchy hierarchy;
    private final Map<QName, XSElementDecl> elements = new LinkedHashMap<>();

    /** Reads the finder's main file. */
    public Xsd(Finder finder) {
        this.finder = finder;
        loader = new Loader(finder, names);
        XSSchemaSet schemas = loader.load();
        hierarchy = new Hierarchy(schemas);
        List<XSElementDecl> globals = new ArrayList<>();
        schemas.iterateElementDecls().forEachRemaining(globals::add);
        globals.removeIf(XSElementDecl::isAbstract);
        globals.sort(Hierarchy.SOURCE_ORDER);
        globals.forEach(element -> elements.put(Hierarchy.nameOf(element), element));
    }

    /** Prefers elements that nothing refers to, and among those the main file's, and then its namespace's. */
    @Override
    public List<QName> roots() {
        Predicate<XSElementDecl> inFile =
                element -> finder.main().name().equals(element.getLocator().getPublicId());
        Predicate<XSElementDecl> inNamespace =
                element -> element.getTargetNamespace().equals(loader.mainNamespace());
        Predicate<XSElementDecl> free = this::isFree;
        return Stream.of(inFile.and(free), inFile, inNamespace.and(free), inNamespace, free)
                .map(tier -> elements.values().stream()
                        .filter(tier)
                        .map(Hierarchy::nameOf)
                        .toList())
                .filter(tier -> !tier.isEmpty())
                .findFirst()
                .orElseGet(() -> List.copyOf(elements.keySet()));
    }

    private boolean isFree(XSElementDecl element) {
        return Stream.iterate(Optional.of(element), Optional::isPresent, member -> member.flatMap(hierarchy::head))
                .limit(finder.limits().maxNesting())
                .noneMatch(member -> loader.isReferenced(member.orElseThrow().getName()));
    }

    @Override
    public ElementGraph graph(@Nullable String root) {
        QName name = names.root(root, roots(), elements.keySet(), finder.main().name());
        XSElementDecl declaration = requireNonNull(elements.get(name));
        try {
            return new GraphMaker(hierarchy).graph(declaration, names);
        } catch (RuntimeException | InternalError | StackOverflowError e) {
            throw Loader.failure(SchemaEvents.locate(declaration.getLocator()), e);
        }
    }

    @Override
    public Bundle bundle() {
        return finder.bundle(Bundle.Kind.XSD);
    }
}
