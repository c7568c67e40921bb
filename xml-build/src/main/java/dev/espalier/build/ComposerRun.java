package dev.espalier.build;

import dev.espalier.DataException;
import dev.espalier.OutputOptions;
import dev.espalier.ReadLimits;
import dev.espalier.build.internal.compose.tree.ElementTemplate;
import dev.espalier.build.internal.compose.tree.Original;
import dev.espalier.build.internal.compose.tree.RowRun;
import dev.espalier.build.internal.compose.tree.SchemaOrder;
import dev.espalier.build.internal.compose.tree.Template;
import dev.espalier.build.internal.compose.tree.TemplateReader;
import dev.espalier.build.internal.compose.tree.TreeElement;
import dev.espalier.internal.access.Internals;
import dev.espalier.internal.xml.Xsi;
import dev.espalier.schema.HierarchicalSchema;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import javax.xml.XMLConstants;
import org.jspecify.annotations.Nullable;

/** One run of a composer: it makes the target's tree and carries out each join on it. */
final class ComposerRun {
    /** All that a template depends on among the parents of one join. */
    private record Place(String defaultNamespace, SchemaOrder.@Nullable Position position) {}

    private final Map<String, String> namespaces;
    private final String defaultNamespace;
    private final NullValues nulls;
    private final @Nullable SchemaOrder order;
    private final TemplateReader reader;
    private final ComputedMarkup markup;
    private final OutputOptions output;
    private final Original original;
    private final ComposerTarget target;
    private final UnaryOperator<String> unprefixed;
    private final List<RejectedRow> rejected = new ArrayList<>();

    /** The prefixes that fragments use, which the root declares for all of them. */
    private final Map<String, String> usedPrefixes = new LinkedHashMap<>();

    ComposerRun(
            Map<String, String> namespaces,
            NullValues nulls,
            @Nullable HierarchicalSchema schema,
            ReadLimits limits,
            ComposerTarget target,
            UnaryOperator<OutputOptions> chosenOutput) {
        this.namespaces = new HashMap<>(namespaces);
        // Bound even to nothing, so that the target's default namespace is never taken for the paths'.
        this.defaultNamespace = this.namespaces.computeIfAbsent("", none -> "");
        this.namespaces.put("xml", XMLConstants.XML_NS_URI);
        this.nulls = nulls;
        this.order =
                schema == null ? null : new SchemaOrder(Internals.plan(schema).graph());
        this.reader = new TemplateReader(
                limits, schema == null ? null : Internals.plan(schema).origin().dtd());
        this.target = target;
        this.original = target instanceof ComposerTarget.Existing existing
                ? existing.content(reader).original()
                : Original.NONE;
        this.output = chosenOutput.apply(original.options());
        this.unprefixed = order == null || namespaces.containsKey("") ? name -> defaultNamespace : order::namespaceOf;
        this.markup = new ComputedMarkup(reader, output.illegalCharacters());
    }

    Composition compose(List<Join> joins) {
        List<Template> content = target instanceof ComposerTarget.Existing existing
                ? existing.content(reader).content()
                : root((ComposerTarget.Root) target);
        Map<String, String> declared = new HashMap<>(Map.of("", ""));
        for (Template part : content) {
            if (part instanceof ElementTemplate root) {
                root.collectPrefixes(namespaces);
                if (target instanceof ComposerTarget.Existing) {
                    root.collectPrefixes(declared);
                } else {
                    root.collectUsedPrefixes(usedPrefixes);
                }
                if (order != null) {
                    order.document().rank(root.name(), true);
                }
            }
        }
        namespaces.putIfAbsent("xsi", Xsi.NAMESPACE);
        if (order != null) {
            order.prefixes().forEach((uri, prefix) -> namespaces.putIfAbsent(prefix, uri));
        }
        TreeElement document = TreeElement.document(content);
        joins.forEach(join -> join(join, joins, document));
        // A document keeps its own declarations where they are.
        usedPrefixes.keySet().removeAll(declared.keySet());
        return new Composition(document, usedPrefixes, rejected, output, original);
    }

    private List<Template> root(ComposerTarget.Root root) {
        Map<String, String> prefixes = new HashMap<>(namespaces);
        prefixes.putIfAbsent("xsi", Xsi.NAMESPACE);
        var scope =
                new FragmentBinder.Scope(prefixes, defaultNamespace, nulls, order == null ? null : order.document());
        Template template = new FragmentBinder(root.row(), markup).bind(root.fragment(), scope);
        List<Template> content = template instanceof Template.Computed computed
                ? computed.markup().apply(0)
                : List.of(template);
        long elements =
                content.stream().filter(ElementTemplate.class::isInstance).count();
        if (elements != 1) {
            throw new DataException("The root fragment has " + elements + " top-level elements, but a document has one."
                    + " Add a root first, and join the fragment under it.");
        }
        return content;
    }

    private void join(Join join, List<Join> joins, TreeElement document) {
        FragmentBinder binder = new FragmentBinder(join.rows(), markup);
        Map<Place, Template> known = new LinkedHashMap<>();
        Function<TreeElement, Template> templates = parent -> known.computeIfAbsent(
                new Place(parent.defaultNamespace(), order == null ? null : order.of(parent)),
                place -> binder.bind(
                        join.fragment(),
                        new FragmentBinder.Scope(namespaces, place.defaultNamespace(), nulls, place.position())));
        ParentMatcher matcher = new ParentMatcher(join, joins, document, namespaces, unprefixed, rejected);
        if (join.action() == Join.Action.JOIN) {
            add(matcher, templates, join.options().placement() == JoinOptions.Placement.PREPEND);
        } else {
            new EditRun(join, namespaces, nulls, order, templates).apply(matcher);
        }
        for (Template template : known.values()) {
            if (template instanceof ElementTemplate element) {
                element.collectUsedPrefixes(usedPrefixes);
            }
        }
        join.fragment().collectPrefixes(namespaces);
    }

    private void add(ParentMatcher matcher, Function<TreeElement, Template> templates, boolean first) {
        matcher.matchParents().forEach((parent, rows, from, to) -> {
            RowRun run = new RowRun(templates.apply(parent), rows, from, to);
            if (order == null) {
                parent.add(run, first);
            } else {
                order.insert(parent, run, first);
            }
        });
    }
}
