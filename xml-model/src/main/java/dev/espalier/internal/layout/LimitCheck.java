package dev.espalier.internal.layout;

import dev.espalier.LimitException;
import dev.espalier.SchemaLimits;
import dev.espalier.Setting;
import dev.espalier.internal.graph.Labels;
import dev.espalier.internal.graph.Node;
import dev.espalier.internal.text.Messages;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Refuses a layout that passes its limits, saying which, by how much, because of what, and what can be done. */
final class LimitCheck {
    private static final int CONTRIBUTORS = 3;

    private LimitCheck() {}

    static void enforce(SchemaLimits limits, GraphCensus census, Expansion expansion, Style style) {
        List<String> passed = new ArrayList<>();
        String atLeast = expansion.wasCutShort() ? "at least " : "";
        List<GroupDraft> drafts = expansion.drafts();
        if (census.elements() > limits.maxElements()) {
            Stream<Node> nodes = census.reachable().stream().map(census.graph().nodes()::get);
            passed.add(line("", census.elements(), "elements", limits.maxElements(), Setting.MAX_ELEMENTS)
                    + largest(
                            nodes,
                            node -> node.children().size(),
                            node -> node.typeName().isEmpty() ? node.key() : node.typeName()));
        }
        if (expansion.fields() > limits.maxFields()) {
            passed.add(line(atLeast, expansion.fields(), "fields", limits.maxFields(), Setting.MAX_FIELDS)
                    + largest(drafts.stream(), draft -> draft.cells.size(), GroupDraft::path));
        }
        if (drafts.size() > limits.maxGroups()) {
            Map<GroupDraft, Integer> childGroups = new HashMap<>();
            drafts.stream()
                    .map(draft -> draft.firstUse().parent())
                    .filter(Objects::nonNull)
                    .forEach(parent -> childGroups.merge(parent, 1, Integer::sum));
            passed.add(line(atLeast, drafts.size(), "groups", limits.maxGroups(), Setting.MAX_GROUPS)
                    + largest(drafts.stream(), draft -> childGroups.getOrDefault(draft, 0), GroupDraft::path));
        }
        if (census.depth() > limits.maxDepth()) {
            List<String> chain = census.deepestChain();
            passed.add(line("", census.depth(), "levels of depth", limits.maxDepth(), Setting.MAX_DEPTH)
                    + "; the longest chain is " + chain.stream().limit(40).collect(Collectors.joining(" > ")));
        }
        if (passed.isEmpty() && expansion.wasCutShort()) {
            passed.add("far more paths than the limits on fields and groups allow for");
        }
        if (!passed.isEmpty()) {
            throw new LimitException(
                    null,
                    "The schema of " + Labels.ofRoot(census.graph()) + " is too large:\n  "
                            + String.join("\n  ", passed)
                            + "\nSelect or exclude paths, keep only what samples use, "
                            + (style.share() ? "" : "use the compact layout, ") + "or raise the limit.");
        }
    }

    private static String line(String lead, int count, String what, int limit, Setting setting) {
        return lead + Messages.count(count) + " " + what + ", where the limit is " + Messages.count(limit)
                + setting.hint();
    }

    private static <T> String largest(Stream<T> parts, Function<T, Integer> size, Function<T, String> name) {
        return parts.filter(part -> size.apply(part) > 0)
                .sorted(Comparator.comparing(size).reversed())
                .limit(CONTRIBUTORS)
                .map(part -> name.apply(part) + " (" + Messages.count(size.apply(part)) + ")")
                .collect(Collectors.joining(", ", "; the most are in ", ""));
    }
}
