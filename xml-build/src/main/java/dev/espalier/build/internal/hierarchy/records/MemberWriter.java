package dev.espalier.build.internal.hierarchy.records;

import static java.util.Objects.requireNonNull;

import dev.espalier.DataException;
import dev.espalier.build.internal.hierarchy.walk.DraftWalk;
import dev.espalier.build.internal.hierarchy.walk.ElementDraft;
import dev.espalier.internal.binding.ClassBinding;
import dev.espalier.internal.binding.ClassBinding.Leg;
import dev.espalier.internal.binding.ClassBinding.Site;
import dev.espalier.internal.binding.ClassBinding.Way;
import dev.espalier.internal.binding.Property;
import dev.espalier.internal.binding.ValueMapping;
import dev.espalier.internal.graph.Child;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import javax.xml.namespace.QName;
import org.jspecify.annotations.Nullable;

/** Puts the values of one member into drafts. Immutable. */
final class MemberWriter {
    /** A site, ready for writing. It has a filler if it takes objects. */
    private record Target(
            Site site,
            DraftPath path,
            Class<?> type,
            @Nullable ObjectFiller filler) {
        /** Returns whether its objects are pieces of text among the children. */
        boolean takesPieces() {
            return filler != null && site.way().path().ownText();
        }
    }

    /** The index of its property. */
    final int index;

    /** The index of the first child that it leads into, or {@link DraftPath#NONE}. */
    final int firstChild;

    private final Property property;
    private final Target[] targets;
    private final boolean isList;
    private final boolean isChoice;
    private final boolean isXml;
    private final boolean tellsNil;

    /** Whether its element is required and nillable, so that no value means nil. */
    private final boolean nullIsNil;

    /** How many steps its alternatives share, and the first of the children at which they part. */
    private final int sharedHops;

    private final int rank;

    MemberWriter(Property property, int index, List<Site> sites, Function<ClassBinding, ObjectFiller> fillers) {
        this.property = property;
        this.index = index;
        this.isList = property.isList();
        this.isChoice = property.isChoice();
        this.isXml = property.isXml();
        Way way = sites.get(0).way();
        this.tellsNil = way.endsAtNil();
        this.targets = sites.stream().map(site -> target(site, fillers)).toArray(Target[]::new);
        Child declaration =
                way.legs().size() == 1 && way.attribute() == null ? way.end().declaration() : null;
        this.nullIsNil = !isList
                && !isChoice
                && declaration != null
                && declaration.nillable()
                && declaration.occurs().min() > 0;
        this.sharedHops = sharedHops(sites);
        this.firstChild = lowestAt(0);
        this.rank = Math.max(0, lowestAt(sharedHops));
    }

    private Target target(Site site, Function<ClassBinding, ObjectFiller> fillers) {
        ClassBinding nested = site.nested();
        boolean needsField =
                nested == null && !tellsNil && !(isXml && site.way().attribute() == null);
        DraftPath path = property.naming(() -> needsField ? DraftPath.toValue(site.way()) : new DraftPath(site.way()));
        return nested == null
                ? new Target(site, path, Object.class, null)
                : new Target(site, path, nested.model().type(), fillers.apply(nested));
    }

    private static int sharedHops(List<Site> sites) {
        List<Leg> first = sites.get(0).way().legs();
        int shared = 0;
        for (; shared < first.size(); shared++) {
            int at = shared;
            if (sites.stream()
                    .map(site -> site.way().legs())
                    .anyMatch(legs -> at >= legs.size()
                            || legs.get(at).index() != first.get(at).index())) {
                break;
            }
        }
        return shared;
    }

    private int lowestAt(int hop) {
        return Stream.of(targets)
                .filter(target -> hop < target.path.hops.length)
                .mapToInt(target -> target.path.hops[hop].index())
                .min()
                .orElse(DraftPath.NONE);
    }

    /** Returns whether it writes something for a null. */
    boolean writesNull() {
        return nullIsNil;
    }

    /** Puts what the member's getter gave below an element. */
    void write(ElementDraft from, @Nullable Object held, DraftWalk walk) {
        if (isList) {
            List<?> items = Property.itemsOf(held);
            if (!items.isEmpty()) {
                writeItems(from, items, walk);
            }
            return;
        }
        Object value = held instanceof Optional<?> optional ? optional.orElse(null) : held;
        if (tellsNil) {
            if (Boolean.TRUE.equals(value)) {
                targets[0].path.reach(from, walk).setNil();
            }
        } else if (value != null || nullIsNil) {
            Target target = isChoice && value != null ? targetOf(value) : targets[0];
            put(target, target.path.reach(from, walk), value, walk);
        }
    }

    private void writeItems(ElementDraft from, List<?> items, DraftWalk walk) {
        if (!isChoice) {
            ElementDraft[] elements = targets[0].path.reachAll(from, items.size(), walk);
            for (int i = 0; i < elements.length; i++) {
                put(targets[0], elements[i], items.get(i), walk);
            }
            return;
        }
        for (Object item : items) {
            if (item == null) {
                throw new DataException(property + " has a null among its items. Leave it out.");
            }
            Target target = targetOf(item);
            if (target.takesPieces()) {
                String piece = requireNonNull(target.filler).textOf(item, walk);
                target.path.reach(from, walk).addPiece(piece, rank);
            } else {
                int ownRank = walk.gathersNames() ? DraftPath.NONE : rank;
                put(target, target.path.append(from, sharedHops, ownRank, walk), item, walk);
            }
        }
    }

    private Target targetOf(Object alternative) {
        for (Target target : targets) {
            if (target.type.isInstance(alternative)) {
                return target;
            }
        }
        throw new AssertionError("A sealed type has no other classes");
    }

    private void put(Target target, ElementDraft element, @Nullable Object value, DraftWalk walk) {
        ValueMapping mapping = target.site.mapping();
        if (value == null) {
            element.setNil();
        } else if (mapping == null) {
            if (target.site.xsiType() != null) {
                element.setVariant(target.site.way().end().variant());
            }
            element.fillLater(requireNonNull(target.filler), value, walk);
        } else {
            element.set(
                    target.path.slot,
                    value instanceof QName name ? element.qualify(name) : mapping.print(value, walk.cells()));
            if (isXml && target.path.slot == ElementDraft.TEXT) {
                element.setTextIsXml();
            }
        }
    }

    /** Returns the text of a member that has just one. */
    String print(@Nullable Object value, DraftWalk walk) {
        ValueMapping mapping = targets[0].site.mapping();
        return value == null || mapping == null ? "" : mapping.print(value, walk.cells());
    }
}
