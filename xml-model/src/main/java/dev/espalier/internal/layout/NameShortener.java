package dev.espalier.internal.layout;

import static java.util.Comparator.comparingInt;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Makes the column names of one group fit, by dropping words that tell nothing apart. A word may go only while the
 * words that are left describe no other column, so a seller's name stays a seller's.
 */
final class NameShortener {
    /** An element or attribute on the way to columns. */
    private static final class Part {
        final String label;
        final List<Word> words = new ArrayList<>();
        final Map<String, Part> parts = new LinkedHashMap<>();
        final List<Name> names = new ArrayList<>();

        Part(String label) {
            this.label = label;
            Stream.of(label.split("_", -1)).forEach(text -> words.add(new Word(this, words.size(), text)));
        }
    }

    private record Word(Part part, int position, String text) {}

    /** Words of one part that go together or not at all. */
    private record Cut(Part part, List<Word> words) {}

    private final Part root;
    private final List<Name> names = new ArrayList<>();

    /** By their last word: only such names can be mistaken for each other. */
    private final Map<String, Rivals> rivals = new HashMap<>();

    /** @param row the name of the rows' element, which its columns need not repeat */
    NameShortener(String row) {
        root = new Part(row);
    }

    /**
     * Adds a name, as the spelled steps of its path. The last step is never shortened.
     *
     * @param firstIsGiven whether the user chose the first step, which then stays too
     */
    void add(List<String> steps, boolean firstIsGiven, int maxBytes) {
        Name name = new Name(maxBytes);
        Part part = root;
        for (int i = 0; i < steps.size(); i++) {
            name.owner = part;
            part = part.parts.computeIfAbsent(steps.get(i), Part::new);
            name.words.addAll(part.words);
            if (i < steps.size() - 1 && (i > 0 || !firstIsGiven)) {
                part.names.add(name);
            }
        }
        names.add(name);
    }

    /** Returns the names in the order of adding. One that cannot lose enough is still too long. */
    List<String> shorten() {
        names.forEach(name -> name.rivals().add(name.words));
        List<Cut> cuts = new ArrayList<>();
        addRepeats(root, Set.of(), cuts);
        List<Part> parts = below(root).filter(part -> !part.names.isEmpty()).toList();
        Stream.concat(Stream.of(root), parts.stream()).forEach(part -> addSharedPrefix(part, cuts));
        cuts.addAll(commonestFirst(parts.stream().map(part -> new Cut(part, part.words)), cut -> cut.part.label));
        cuts.addAll(commonestFirst(
                parts.stream().flatMap(part -> part.words.stream().map(word -> new Cut(part, List.of(word)))),
                cut -> cut.words.get(0).text));
        cuts.forEach(NameShortener::apply);
        return names.stream().map(name -> spell(name.words)).toList();
    }

    private static Stream<Part> below(Part part) {
        return part.parts.values().stream().flatMap(next -> Stream.concat(Stream.of(next), below(next)));
    }

    /** Finds the words that begin a step and were said by the one above, as in {@code Party/PartyName}. */
    private static void addRepeats(Part part, Set<String> said, List<Cut> cuts) {
        cuts.add(new Cut(
                part,
                part.words.stream()
                        .limit(part.words.size() - 1)
                        .takeWhile(word -> said.contains(word.text))
                        .toList()));
        Set<String> own = new HashSet<>(texts(part.words));
        part.parts.values().forEach(next -> addRepeats(next, own, cuts));
    }

    private static void addSharedPrefix(Part parent, List<Cut> cuts) {
        List<Part> siblings = parent.parts.values().stream()
                .filter(part -> !part.names.isEmpty())
                .toList();
        if (siblings.size() > 1) {
            List<Word> shared = siblings.get(0).words.stream()
                    .takeWhile(word -> siblings.stream()
                            .allMatch(other -> word.position < other.words.size() - 1
                                    && other.words.get(word.position).text.equals(word.text)))
                    .toList();
            siblings.forEach(part -> cuts.add(new Cut(part, part.words.subList(0, shared.size()))));
        }
    }

    /** What the most names have says the least. */
    private static List<Cut> commonestFirst(Stream<Cut> candidates, Function<Cut, String> text) {
        List<Cut> cuts = new ArrayList<>(candidates.toList());
        Map<String, Integer> uses = new HashMap<>();
        cuts.forEach(cut -> uses.merge(text.apply(cut), cut.part.names.size(), Integer::sum));
        cuts.sort(comparingInt(cut -> -uses.getOrDefault(text.apply(cut), 0)));
        return cuts;
    }

    /** Where many names below an element are too long, all lose the words, so that they still begin alike. */
    private static void apply(Cut cut) {
        if (!cut.words.isEmpty()) {
            List<Name> all = cut.part.names;
            boolean many = 4 * all.stream().filter(Name::isTooLong).count() > all.size();
            all.stream()
                    .filter(name -> name.isTooLong() || (many && name.followsSiblingsIn(cut)))
                    .forEach(name -> name.drop(cut));
        }
    }

    private static List<String> texts(List<Word> words) {
        return words.stream().map(Word::text).toList();
    }

    private static String spell(List<Word> words) {
        return words.stream().map(Word::text).collect(joining("_"));
    }

    private final class Name {
        final int maxBytes;
        List<Word> words = new ArrayList<>();

        /** The step before the last says whose value it is, so some of it stays. */
        Part owner = root;

        Name(int maxBytes) {
            this.maxBytes = maxBytes;
        }

        boolean isTooLong() {
            return NamePool.bytes(spell(words)) > maxBytes;
        }

        Rivals rivals() {
            return rivals.computeIfAbsent(words.get(words.size() - 1).text, unused -> new Rivals());
        }

        /** A name that fits loses a whole step only from its start. */
        boolean followsSiblingsIn(Cut cut) {
            return words.get(0).part == cut.part || cut.words.size() < cut.part.words.size();
        }

        void drop(Cut cut) {
            List<Word> rest =
                    words.stream().filter(word -> !cut.words.contains(word)).toList();
            if (rest.stream().anyMatch(word -> word.part == owner)
                    && !Character.isDigit(spell(rest).charAt(0))
                    && rivals().having(rest).equals(rivals().having(words))) {
                words = rest;
            }
        }
    }

    /** Names, indexed by their words. */
    private static final class Rivals {
        /** The names that have a word at least so many times. */
        private final Map<Map.Entry<String, Long>, BitSet> index = new HashMap<>();

        private int count;

        void add(List<Word> words) {
            tally(words).forEach((word, times) -> {
                for (long time = 1; time <= times; time++) {
                    with(Map.entry(word, time)).set(count);
                }
            });
            count++;
        }

        BitSet having(List<Word> words) {
            BitSet all = new BitSet();
            all.set(0, count);
            tally(words).entrySet().forEach(word -> all.and(with(word)));
            return all;
        }

        private BitSet with(Map.Entry<String, Long> word) {
            return index.computeIfAbsent(word, unused -> new BitSet());
        }

        private static Map<String, Long> tally(List<Word> words) {
            return words.stream().collect(groupingBy(Word::text, counting()));
        }
    }
}
