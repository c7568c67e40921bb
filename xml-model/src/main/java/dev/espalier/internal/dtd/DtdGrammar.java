package dev.espalier.internal.dtd;

import static java.util.Objects.requireNonNull;

import dev.espalier.Location;
import dev.espalier.SchemaException;
import dev.espalier.internal.bundle.Bundle;
import dev.espalier.internal.bundle.Finder;
import dev.espalier.internal.grammar.Budget;
import dev.espalier.internal.grammar.Grammar;
import dev.espalier.internal.grammar.GrammarNames;
import dev.espalier.internal.grammar.TypeNotes;
import dev.espalier.internal.graph.ElementGraph;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.xml.namespace.QName;
import org.jspecify.annotations.Nullable;

/** A DTD with all its modules, from a file of its own or from a document's DOCTYPE. */
public final class DtdGrammar implements Grammar {
    private static final Pattern PUNCTUATION = Pattern.compile("[(|,)?*+]+");

    private final Finder finder;
    private @Nullable DtdGraph maker;
    private final DtdDeclarations declarations;
    private final GrammarNames names = new GrammarNames();
    private final DtdNamespaces namespaces;
    private final Map<QName, String> elements = new LinkedHashMap<>();

    /** Reads the finder's main file. */
    public DtdGrammar(Finder finder) {
        this.finder = finder;
        declarations = new DtdDeclarations(finder);
        namespaces = new DtdNamespaces(declarations);
        namespaces.addTo(names);
        declarations.elements.keySet().forEach(element -> elements.putIfAbsent(nameAsRoot(element), element));
    }

    private QName nameAsRoot(String element) {
        return namespaces
                .ofElement(element, "")
                .orElseGet(() -> new QName("", element.substring(element.indexOf(':') + 1)));
    }

    /** Returns the element that a DOCTYPE names, or else those with children that no other element can contain. */
    @Override
    public List<QName> roots() {
        Set<String> contained = new HashSet<>();
        declarations.elements.forEach((element, declared) -> PUNCTUATION
                .splitAsStream(declared.model())
                .filter(child -> !child.equals(element))
                .forEach(contained::add));
        Predicate<String> named =
                element -> declarations.documentRoot().filter(element::equals).isPresent();
        Predicate<String> free = element -> !contained.contains(element);
        return Stream.of(named, free.and(this::hasChildren), free)
                .map(tier -> elements.values().stream()
                        .filter(tier)
                        .map(this::nameAsRoot)
                        .toList())
                .filter(tier -> !tier.isEmpty())
                .findFirst()
                .orElseGet(() -> List.copyOf(elements.keySet()));
    }

    @Override
    public boolean declares(QName root) {
        return elements.containsKey(root) || elements.containsKey(new QName(root.getLocalPart()));
    }

    private boolean hasChildren(String element) {
        return !requireNonNull(declarations.elements.get(element)).model().matches("EMPTY|\\(#PCDATA\\)\\*?");
    }

    @Override
    public ElementGraph graph(@Nullable String root, Budget budget) {
        // A document may declare a namespace that the DTD leaves open, and so may the name of the root.
        Optional<QName> given = Optional.ofNullable(root)
                .filter(name -> name.matches("\\{.+}.+"))
                .map(QName::valueOf);
        String wanted = given.filter(name -> !elements.containsKey(name))
                .map(QName::getLocalPart)
                .orElse(root);
        if (wanted != null && declarations.elements.containsKey(wanted)) {
            wanted = GrammarNames.inFull(nameAsRoot(wanted));
        }
        QName name =
                names.root(wanted, roots(), elements.keySet(), finder.main().name());
        String element = requireNonNull(elements.get(name));
        Location location = requireNonNull(declarations.elements.get(element)).location();
        DtdNamespaces scope = namespaces.withRoot(element, given.orElse(name).getNamespaceURI());
        scope.addTo(names);
        QName bound = scope.ofElement(element, "")
                .orElseThrow(() -> new SchemaException(
                        location,
                        "The DTD does not say which namespace \"" + element + "\" is in. Name the root as {namespace}"
                                + name.getLocalPart() + ".",
                        null));
        try {
            maker = new DtdGraph(declarations, scope, finder.limits(), budget);
            return maker.graph(element, bound, names);
        } catch (StackOverflowError e) {
            throw new SchemaException(location, "Content models nest too deeply.", e);
        }
    }

    @Override
    public Map<String, List<TypeNotes>> notes() {
        return requireNonNull(maker).notes();
    }

    @Override
    public Bundle bundle() {
        return finder.bundle(declarations.documentRoot().isPresent() ? Bundle.Kind.DOCTYPE : Bundle.Kind.DTD);
    }
}
