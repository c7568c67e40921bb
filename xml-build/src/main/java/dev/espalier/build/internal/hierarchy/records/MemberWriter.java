package dev.espalier.build.internal.hierarchy.records;

import static java.util.Objects.requireNonNull;

import dev.espalier.DataException;
import dev.espalier.build.internal.hierarchy.walk.DraftWalk;
import dev.espalier.build.internal.hierarchy.walk.ElementDraft;
import dev.espalier.build.internal.hierarchy.walk.ElementPlan;
import dev.espalier.internal.binding.ClassBinding;
import dev.espalier.internal.binding.ClassBinding.Leg;
import dev.espalier.internal.binding.ClassBinding.Site;
import dev.espalier.internal.binding.ClassBinding.Way;
import dev.espalier.internal.binding.Property;
import dev.espalier.internal.binding.ValueMapping;
import dev.espalier.internal.graph.Child;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.xml.namespace.QName;
import org.jspecify.annotations.Nullable;

/** Puts the values of one member into drafts. Immutable. */
final class MemberWriter {
    /** A site, ready for writing. It has a filler if it takes objects. */
    private record Target(
            DraftPath path,
            Class<?> type,
            @Nullable ValueMapping mapping,
            @Nullable ObjectFiller filler,
            int variant,
            boolean takesPieces) {}

    /** A step along a plain path, of which the last has a mapping or a filler. */
    record Step(
            int index,
            @Nullable Step next,
            @Nullable ValueMapping mapping,
            @Nullable ObjectFiller filler,
            int variant) {
        static Step of(Target target, int hop) {
            DraftPath.Hop[] hops = target.path.hops;
            return hop + 1 < hops.length
                    ? new Step(hops[hop].index(), of(target, hop + 1), null, null, 0)
                    : new Step(hops[hop].index(), null, target.mapping, target.filler, target.variant);
        }

        void take(ElementPlan parent, Object value, DraftWalk walk) {
            ElementPlan use = walk.enter(parent, index);
            if (filler != null) {
                filler.write(use, variant, value, walk);
            } else if (walk.open(use, 0, null, mapping == null ? null : walk.print(mapping, value))) {
                if (next != null) {
                    next.take(use.content(), value, walk);
                }
                walk.close(use);
            }
            walk.leave();
        }
    }

    static final int NO_SLOT = -2;

    /** The index of its property. */
    final int index;

    /** The indexes of the first and last child that it leads into, or {@link DraftPath#NONE}. */
    final int firstChild;

    final int lastChild;

    final Property property;
    final boolean tellsNil;
    private final Target[] targets;
    private final boolean isList;
    private final boolean isChoice;
    private final boolean isXml;
    private final boolean isShape;

    /** The first step for each target, if each of its values makes one new child and needs no draft. */
    private final Step @Nullable [] steps;

    /** The only one of those, if it has one value. */
    final @Nullable Step onlyStep;

    /** The attribute or the text of the element itself that it gives and does no more than that, or {@link #NO_SLOT}. */
    final int ownSlot;

    /** Whether its element is required and nillable, so that no value means nil unless its parent is nil. */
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
        this.isShape = property.isShape();
        this.targets = sites.stream().map(site -> target(site, fillers)).toArray(Target[]::new);
        Child declaration =
                way.legs().size() == 1 && way.attribute() == null ? way.end().declaration() : null;
        this.nullIsNil = !isList
                && !isChoice
                && declaration != null
                && declaration.nillable()
                && declaration.occurs().min() > 0;
        this.sharedHops = sharedHops(sites);
        this.firstChild = indexesAt(0).min().orElse(DraftPath.NONE);
        this.lastChild = indexesAt(0).max().orElse(DraftPath.NONE);
        this.rank = indexesAt(sharedHops).min().orElse(0);
        boolean isSimple = !tellsNil
                && !isShape
                && !isXml
                && !property.isOptional()
                && !property.type().isAssignableFrom(QName.class);
        this.steps =
                isSimple && Stream.of(targets).allMatch(target -> target.path.isPlain(isList) && !target.takesPieces)
                        ? Stream.of(targets).map(target -> Step.of(target, 0)).toArray(Step[]::new)
                        : null;
        this.onlyStep = steps == null || isList || isChoice ? null : steps[0];
        this.ownSlot = isSimple && !isList && targets[0].mapping != null && firstChild == DraftPath.NONE
                ? targets[0].path.slot
                : NO_SLOT;
    }

    private Target target(Site site, Function<ClassBinding, ObjectFiller> fillers) {
        ClassBinding nested = site.nested();
        boolean needsField =
                nested == null && !tellsNil && !isShape && !(isXml && site.way().attribute() == null);
        DraftPath path = property.naming(() -> needsField ? DraftPath.toValue(site.way()) : new DraftPath(site.way()));
        return nested == null
                ? new Target(path, Object.class, site.mapping(), null, 0, false)
                : new Target(
                        path,
                        nested.model().type(),
                        null,
                        fillers.apply(nested),
                        site.xsiType() == null ? 0 : site.way().end().variant(),
                        site.way().path().ownText());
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

    private IntStream indexesAt(int hop) {
        return Stream.of(targets)
                .filter(target -> hop < target.path.hops.length)
                .mapToInt(target -> target.path.hops[hop].index());
    }

    /** Returns whether it has objects that add to the element itself. */
    boolean sharesElement() {
        return Stream.of(targets).anyMatch(target -> target.filler != null && target.path.hops.length == 0);
    }

    /** Returns the filler of its objects, if it holds just one and that is at the element itself. */
    @Nullable
    ObjectFiller fillerOfOwnElement() {
        boolean isPlain = !isList && !isChoice && !property.isOptional() && !targets[0].takesPieces;
        return isPlain && sharesElement() && targets[0].variant == 0 ? targets[0].filler : null;
    }

    /** Returns whether it writes something for a null. */
    boolean writesNull() {
        return nullIsNil;
    }

    /** Writes what the member's getter gave as the next children of the open element. */
    void writeNow(ElementPlan parent, @Nullable Object held, DraftWalk walk) {
        if (steps == null || held == null || (isList && isChoice && walk.gathersNames())) {
            writeDrafted(parent, held, walk);
        } else if (!isList) {
            steps[isChoice ? indexOfTarget(held) : 0].take(parent, held, walk);
        } else {
            List<?> items = Property.itemsOf(held);
            for (int i = 0, size = items.size(); i < size; i++) {
                Object item = items.get(i);
                if (item == null) {
                    writeDrafted(parent, Collections.singletonList(null), walk);
                } else {
                    steps[isChoice ? indexOfTarget(item) : 0].take(parent, item, walk);
                }
            }
        }
    }

    private void writeDrafted(ElementPlan parent, @Nullable Object held, DraftWalk walk) {
        ElementDraft draft = ElementDraft.at(parent);
        draft(draft, held, walk);
        walk.writeDrafted(draft);
    }

    /** Puts what the member's getter gave below an element. */
    void draft(ElementDraft from, @Nullable Object held, DraftWalk walk) {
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
        } else if (isShape) {
            if (value instanceof String shape) {
                from.setShape(shape);
            }
        } else if (value != null || (nullIsNil && !from.isNil())) {
            Target target = targets[isChoice && value != null ? indexOfTarget(value) : 0];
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
            Target target = targets[indexOfTarget(item)];
            if (target.takesPieces) {
                String piece = requireNonNull(target.filler).textOf(item, walk);
                target.path.reach(from, walk).addPiece(piece, rank);
            } else {
                int ownRank = walk.gathersNames() ? DraftPath.NONE : rank;
                put(target, target.path.append(from, sharedHops, ownRank, walk), item, walk);
            }
        }
    }

    private int indexOfTarget(@Nullable Object alternative) {
        if (alternative == null) {
            throw new DataException(property + " has a null among its items. Leave it out.");
        }
        for (int i = 0; i < targets.length; i++) {
            if (targets[i].type.isInstance(alternative)) {
                return i;
            }
        }
        throw new AssertionError("A sealed type has no other classes");
    }

    private void put(Target target, ElementDraft element, @Nullable Object value, DraftWalk walk) {
        ValueMapping mapping = target.mapping;
        if (value == null) {
            element.setNull();
        } else if (mapping == null) {
            if (target.variant > 0) {
                element.setVariant(target.variant);
            }
            element.fillLater(requireNonNull(target.filler), value, walk);
        } else {
            element.set(
                    target.path.slot,
                    value instanceof QName name
                            ? element.qualify(name)
                            : walk.print(mapping, value).toString());
            if (isXml && target.path.slot == ElementDraft.TEXT) {
                element.setTextIsXml();
            }
        }
    }

    /** Lends the text of a member that has just one. */
    CharSequence print(@Nullable Object value, DraftWalk walk) {
        ValueMapping mapping = targets[0].mapping;
        return value == null || mapping == null ? "" : walk.print(mapping, value);
    }
}
