package dev.espalier.internal.grammar;

import dev.espalier.internal.graph.Occurs;
import dev.espalier.internal.graph.Wildcard;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import javax.xml.namespace.QName;
import org.jspecify.annotations.Nullable;

/**
 * A content model without its compositors: each name once, in order, with how often it can occur. Immutable.
 *
 * @param <T> what a grammar knows of an element
 */
public final class ContentModel<T> {
    /**
     * One name in a content model.
     *
     * @param element null for the wildcard
     * @param band the same object for uses that may alternate
     * @param choice the same for uses of which at most one occurs, unless they repeat
     * @param alternatesWithNext whether it can come both before and after the next, because some name is used twice
     */
    public record Use<T>(
            QName name,
            @Nullable T element,
            @Nullable Wildcard wildcard,
            int min,
            int max,
            @Nullable Object band,
            @Nullable Choice choice,
            boolean alternatesWithNext) {
        private Use<T> with(long min, long max, @Nullable Object band) {
            return new Use<>(name, element, wildcard, capped(min), capped(max), band, choice, alternatesWithNext);
        }

        private Use<T> with(@Nullable Choice choice, boolean alternatesWithNext) {
            return new Use<>(name, element, wildcard, min, max, band, choice, alternatesWithNext);
        }

        private static int capped(long count) {
            return (int) Math.min(count, Occurs.UNBOUNDED);
        }

        /** Returns how often it occurs, numbering its band among those of its type. */
        public Occurs occurs(Map<Object, Integer> bands) {
            return new Occurs(min, max, band == null ? 0 : bands.computeIfAbsent(band, unused -> bands.size() + 1));
        }
    }

    /** A choice among single elements, known by the first. */
    public record Choice(QName first, int size, boolean required) {}

    private final List<Use<T>> uses;

    private ContentModel(List<Use<T>> uses) {
        this.uses = uses;
    }

    public static <T> ContentModel<T> empty() {
        return new ContentModel<>(List.of());
    }

    public static <T> ContentModel<T> element(QName name, T element) {
        return new ContentModel<>(List.of(new Use<>(name, element, null, 1, 1, null, null, false)));
    }

    public static <T> ContentModel<T> any(Wildcard wildcard) {
        return new ContentModel<>(List.of(new Use<T>(Wildcard.NAME, null, wildcard, 1, 1, null, null, false)));
    }

    public static <T> ContentModel<T> choice(List<ContentModel<T>> branches) {
        ContentModel<T> all =
                branches.size() == 1 ? branches.get(0) : sequence(branches).repeated(0, 1);
        if (branches.size() < 2 || all.uses.size() < 2 || !branches.stream().allMatch(ContentModel::givesAtMostOne)) {
            return all;
        }
        Choice choice = new Choice(
                all.uses.get(0).name(), all.uses.size(), branches.stream().allMatch(ContentModel::givesAtLeastOne));
        return new ContentModel<>(
                all.uses.stream().map(use -> use.with(choice, false)).toList());
    }

    private boolean givesAtMostOne() {
        return uses.stream()
                .allMatch(use -> use.max() == 1
                        && (uses.size() == 1
                                || (use.choice() != null && use.choice().size() == uses.size())));
    }

    private boolean givesAtLeastOne() {
        return uses.stream()
                .anyMatch(use ->
                        use.min() > 0 || (use.choice() != null && use.choice().required()));
    }

    public static <T> ContentModel<T> sequence(List<ContentModel<T>> parts) {
        if (parts.size() == 1) {
            return parts.get(0);
        }
        List<Use<T>> uses = new ArrayList<>();
        Map<QName, Integer> positions = new HashMap<>();
        BitSet overlaps = new BitSet();
        BitSet alternating = new BitSet();
        // The earliest name of each band that had a place already, and so alternates with all that the band adds.
        Map<Object, Integer> bandStarts = new HashMap<>();
        for (ContentModel<T> part : parts) {
            for (Use<T> use : part.uses) {
                Integer first = positions.putIfAbsent(use.name(), uses.size());
                if (first == null) {
                    alternating.set(bandStarts.getOrDefault(use.band(), uses.size()), uses.size());
                    uses.add(use);
                } else {
                    if (use.band() != null) {
                        bandStarts.merge(use.band(), first, Math::min);
                    }
                    uses.set(first, merge(uses.get(first), use));
                    overlaps.set(first, uses.size() - 1);
                    alternating.set(first, use.alternatesWithNext() ? uses.size() : uses.size() - 1);
                }
            }
        }
        alternating.stream().forEach(i -> uses.set(i, uses.get(i).with(null, true)));
        if (!overlaps.isEmpty()) {
            joinBands(uses, overlaps);
        }
        return new ContentModel<>(uses);
    }

    private static <T> Use<T> merge(Use<T> first, Use<T> second) {
        Wildcard wildcard = Wildcard.union(first.wildcard(), second.wildcard());
        return new Use<>(first.name(), first.element(), wildcard, 0, 0, null, null, first.alternatesWithNext())
                .with(
                        (long) first.min() + second.min(),
                        (long) first.max() + second.max(),
                        first.band() != null ? first.band() : second.band());
    }

    /** A name used twice can come before and after what stands between, so all of that may alternate. */
    private static <T> void joinBands(List<Use<T>> uses, BitSet overlapsNext) {
        Map<Object, Integer> lastOfBand = new HashMap<>();
        for (int i = 0; i < uses.size(); i++) {
            Object band = uses.get(i).band();
            Integer previous = band == null ? null : lastOfBand.put(band, i);
            if (previous != null) {
                overlapsNext.set(previous, i);
            }
        }
        for (int start = overlapsNext.nextSetBit(0); start >= 0; ) {
            int end = overlapsNext.nextClearBit(start);
            Object band = new Object();
            uses.subList(start, end + 1).replaceAll(use -> use.max() > 1 ? use.with(use.min(), use.max(), band) : use);
            start = overlapsNext.nextSetBit(end);
        }
    }

    /** Returns this content as it is when it occurs so many times. */
    public ContentModel<T> repeated(int min, int max) {
        if (min == 1 && max == 1) {
            return this;
        }
        if (max == 0) {
            return empty();
        }
        Object band = max > 1 && uses.size() > 1 ? new Object() : null;
        List<Use<T>> repeated = new ArrayList<>(uses.size());
        for (Use<T> use : uses) {
            Choice choice = use.choice();
            Use<T> chosen = choice == null || min > 0
                    ? use
                    : use.with(new Choice(choice.first(), choice.size(), false), use.alternatesWithNext());
            repeated.add(chosen.with((long) use.min() * min, (long) use.max() * max, band != null ? band : use.band()));
        }
        return new ContentModel<>(repeated);
    }

    public List<Use<T>> uses() {
        return Collections.unmodifiableList(uses);
    }

    /** Returns the elements, without the wildcard. */
    public List<T> elements() {
        return uses.stream().map(Use::element).filter(Objects::nonNull).toList();
    }
}
