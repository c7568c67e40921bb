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
import java.util.stream.IntStream;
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

    /** The indexes of the first and last child that it leads into, or {@link DraftPath#NONE}. */
    final int firstChild;

    final int lastChild;

    final Property property;
    private final Target[] targets;
    private final boolean isList;
    private final boolean isChoice;
    private final boolean isXml;
    private final boolean tellsNil;
    private final boolean isShape;

    /** Whether each of its values makes one new child. */
    private final boolean isPlain;

    /** Prints its values, if each is just the text of that child. */
    private final @Nullable ValueMapping childText;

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
        this.isPlain = !tellsNil
                && !property.isOptional()
                && Stream.of(targets).allMatch(target -> target.path.isPlain(isList) && !target.takesPieces());
        this.childText = isPlain
                        && way.legs().size() == 1
                        && way.attribute() == null
                        && !isXml
                        && !property.type().isAssignableFrom(QName.class)
                ? sites.get(0).mapping()
                : null;
    }

    private Target target(Site site, Function<ClassBinding, ObjectFiller> fillers) {
        ClassBinding nested = site.nested();
        boolean needsField =
                nested == null && !tellsNil && !isShape && !(isXml && site.way().attribute() == null);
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

    private IntStream indexesAt(int hop) {
        return Stream.of(targets)
                .filter(target -> hop < target.path.hops.length)
                .mapToInt(target -> target.path.hops[hop].index());
    }

    /** Returns whether it has objects that add to the element itself. */
    boolean sharesElement() {
        return Stream.of(targets).anyMatch(target -> target.filler != null && target.path.hops.length == 0);
    }

    /** Returns whether it writes something for a null. */
    boolean writesNull() {
        return nullIsNil;
    }

    /** Writes what the member's getter gave as the next children of an element. */
    void writeNow(ElementDraft parent, @Nullable Object held, DraftWalk walk) {
        if (!isPlain || (isList && isChoice && walk.gathersNames())) {
            draft(parent, held, walk);
            walk.writeDrafted(parent);
        } else if (isList) {
            List<?> items = Property.itemsOf(held);
            for (int i = 0; i < items.size(); i++) {
                writeChild(parent, items.get(i), walk);
            }
        } else {
            writeChild(parent, held, walk);
        }
    }

    private void writeChild(ElementDraft parent, @Nullable Object value, DraftWalk walk) {
        if (childText != null && value != null) {
            walk.writeChild(parent, firstChild, childText.print(value, walk.cells()));
        } else {
            Target target = isChoice ? targetOf(value) : targets[0];
            ElementDraft child = parent.newChild(target.path.hops[0].index());
            put(target, target.path.extend(child), value, walk);
            walk.writeChild(parent, child);
        }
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

    private Target targetOf(@Nullable Object alternative) {
        if (alternative == null) {
            throw new DataException(property + " has a null among its items. Leave it out.");
        }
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
