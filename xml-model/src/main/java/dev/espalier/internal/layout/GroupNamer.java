package dev.espalier.internal.layout;

import static java.util.Objects.requireNonNull;

import dev.espalier.SchemaException;
import dev.espalier.internal.graph.Child;
import dev.espalier.internal.graph.Labels;
import dev.espalier.internal.layout.Decisions.GroupNames;
import dev.espalier.internal.layout.GroupDraft.Trail;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.stream.Collectors;

/** Names groups: as the user said, else as they were named before, else after their element or type. */
final class GroupNamer {
    /** A group becomes a file, and Windows keeps these names for devices. */
    private static final List<String> DEVICES = List.of(
            "con prn aux nul com1 com2 com3 com4 com5 com6 com7 com8 com9 lpt1 lpt2 lpt3 lpt4 lpt5 lpt6 lpt7 lpt8 lpt9"
                    .split(" "));

    private final List<GroupDraft> drafts;
    private final Words words;
    private final NamePool pool;
    private final Map<GroupDraft, String> names = new HashMap<>();
    private final Map<GroupDraft, GroupNames> earlier = new HashMap<>();

    GroupNamer(List<GroupDraft> drafts, Words words, String prefix, List<GroupNames> before) {
        this.drafts = drafts;
        this.words = words;
        this.pool = new NamePool(drafts.size() + DEVICES.size());
        for (GroupDraft draft : drafts) {
            takeGivenName(draft);
        }
        for (String device : DEVICES) {
            pool.take(device, "");
        }
        if (!before.isEmpty()) {
            Map<GroupDraft, String> paths = drafts.stream().collect(Collectors.toMap(draft -> draft, GroupDraft::path));
            BiPredicate<GroupDraft, GroupNames> sameType =
                    (draft, old) -> old.typeKey().equals(typeKey(draft));
            BiPredicate<GroupDraft, GroupNames> samePath =
                    (draft, old) -> old.path().equals(paths.get(draft));
            keepNames(before, sameType.and(samePath));
            keepNames(before, samePath);
            keepNames(before, sameType);
        }
        // An element has the first claim to its name, before a type that is called the same.
        drafts.stream()
                .filter(draft -> !names.containsKey(draft))
                .sorted(Comparator.comparing(draft -> elementOf(draft).isEmpty()))
                .forEach(draft -> names.put(
                        draft,
                        pool.takeFirst(
                                candidates(draft).stream().map(prefix::concat).toList(), "")));
    }

    String nameOf(GroupDraft draft) {
        return requireNonNull(names.get(draft));
    }

    /** Returns the names that the group's columns had before, by path. */
    Map<String, String> earlierColumns(GroupDraft draft) {
        GroupNames old = earlier.get(draft);
        return old == null ? Map.of() : old.columns();
    }

    private static String typeKey(GroupDraft draft) {
        return GroupNames.typeKey(draft.node, draft.firstUse().trail().label());
    }

    /** Returns the label of the rows' element, unless it differs from place to place. */
    static Optional<String> elementOf(GroupDraft draft) {
        Trail first = draft.firstUse().trail();
        boolean same = draft.uses.stream()
                .allMatch(use -> use.trail().child().name().equals(first.child().name()));
        return same ? Optional.of(first.label()) : Optional.empty();
    }

    private void takeGivenName(GroupDraft draft) {
        String given = draft.firstUse().trail().child().shaping().name();
        if (!given.isEmpty()) {
            if (!pool.take(given, "")) {
                throw new SchemaException(
                        "Two groups are renamed to \"" + given + "\". Give " + draft.path() + " another name.");
            }
            names.put(draft, given);
        }
    }

    private void keepNames(List<GroupNames> before, BiPredicate<GroupDraft, GroupNames> matches) {
        for (GroupDraft draft : drafts) {
            for (GroupNames old : before) {
                if ((!earlier.containsKey(draft) || !names.containsKey(draft)) && matches.test(draft, old)) {
                    earlier.putIfAbsent(draft, old);
                    if (!names.containsKey(draft) && pool.take(old.name(), "")) {
                        names.put(draft, old.name());
                    }
                }
            }
        }
    }

    /** Makes {@code Party} of {@code PartyType}, and {@code Entry} of {@code POCD_MT000040.Entry}. */
    private static String withoutDecoration(String typeName) {
        return typeName.replaceFirst("^.+\\.(?=\\p{Lu})", "").replaceFirst("(?<=.)(Type|[-_.]type|TYPE)$", "");
    }

    /** Returns the plain name, then that name after ever more of the elements above it. */
    private List<String> candidates(GroupDraft draft) {
        List<String> above = new ArrayList<>(Labels.split(draft.path()));
        String own = above.remove(above.size() - 1);
        Collections.reverse(above);
        String typeName = draft.node.typeName();
        String name = words.of(elementOf(draft).orElse(typeName.isEmpty() ? own : withoutDecoration(typeName)));
        Child.Kind kind = draft.firstUse().trail().child().kind();
        if (kind == Child.Kind.ENTRY && !above.isEmpty()) {
            name = words.of(above.remove(0));
        } else if (kind == Child.Kind.WILDCARD && draft.uses.size() == 1) {
            name = words.of(above.remove(0)) + "_" + name;
        }
        List<String> candidates = new ArrayList<>(List.of(name));
        for (String step : above.subList(0, Math.min(above.size(), 3))) {
            name = words.of(step) + "_" + name;
            candidates.add(name);
        }
        if (kind == Child.Kind.ENTRY) {
            candidates.add(candidates.get(0) + "_" + words.of("entry"));
        }
        return candidates;
    }
}
