package dev.espalier.internal.layout;

import static java.util.Comparator.comparingInt;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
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

    /** One place in a part, and so equal only to itself. */
    private static final class Word {
        final Part part;
        final int position;
        final String text;

        Word(Part part, int position, String text) {
            this.part = part;
            this.position = position;
            this.text = text;
        }
    }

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
        List<Part> path = new ArrayList<>(List.of(root));
        List<Word> words = new ArrayList<>();
        for (String step : steps) {
            Part part = path.get(path.size() - 1).parts.computeIfAbsent(step, Part::new);
            path.add(part);
            words.addAll(part.words);
        }
        Rivals alike = rivals.computeIfAbsent(words.get(words.size() - 1).text, unused -> new Rivals());
        alike.add(words);
        Name name = new Name(words, path.get(steps.size() - 1), maxBytes, alike);
        for (int i = firstIsGiven ? 2 : 1; i < steps.size(); i++) {
            path.get(i).names.add(name);
        }
        names.add(name);
    }

    /** Returns the names in the order of adding. One that cannot lose enough is still too long. */
    List<String> shorten() {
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
        int tooLong = 0;
        for (Name name : cut.part.names) {
            tooLong += name.isTooLong() ? 1 : 0;
        }
        boolean many = 4 * tooLong > cut.part.names.size();
        for (Name name : cut.part.names) {
            if (name.isTooLong() || (many && name.followsSiblingsIn(cut))) {
                name.drop(cut);
            }
        }
    }

    private static List<String> texts(List<Word> words) {
        List<String> texts = new ArrayList<>(words.size());
        for (Word word : words) {
            texts.add(word.text);
        }
        return texts;
    }

    private static String spell(List<Word> words) {
        return String.join("_", texts(words));
    }

    private static final class Name {
        final int maxBytes;
        final Rivals rivals;

        /** The step before the last says whose value it is, so some of it stays. */
        final Part owner;

        List<Word> words;
        int bytes;

        Name(List<Word> words, Part owner, int maxBytes, Rivals rivals) {
            this.words = words;
            this.owner = owner;
            this.maxBytes = maxBytes;
            this.rivals = rivals;
            this.bytes = NamePool.bytes(spell(words));
        }

        boolean isTooLong() {
            return bytes > maxBytes;
        }

        /** A name that fits loses a whole step only from its start. */
        boolean followsSiblingsIn(Cut cut) {
            return words.get(0).part == cut.part || cut.words.size() < cut.part.words.size();
        }

        void drop(Cut cut) {
            List<Word> rest = new ArrayList<>(words);
            if (rest.removeAll(cut.words)
                    && !Collections.disjoint(rest, owner.words)
                    && !Character.isDigit(spell(rest).charAt(0))
                    && rivals.having(rest).equals(rivals.having(words))) {
                words = rest;
                bytes = NamePool.bytes(spell(rest));
            }
        }
    }

    /** Names, indexed by their words. */
    private static final class Rivals {
        /** For each word, the names that have it at least once, at least twice, and so on. */
        private final Map<String, List<BitSet>> index = new HashMap<>();

        private int count;

        void add(List<Word> words) {
            for (BitSet names : entriesOf(words)) {
                names.set(count);
            }
            count++;
        }

        BitSet having(List<Word> words) {
            BitSet all = new BitSet();
            all.set(0, count);
            entriesOf(words).forEach(all::and);
            return all;
        }

        private List<BitSet> entriesOf(List<Word> words) {
            List<BitSet> entries = new ArrayList<>(words.size());
            Map<String, Integer> seen = new HashMap<>();
            for (Word word : words) {
                int times = seen.merge(word.text, 1, Integer::sum);
                List<BitSet> byTimes = index.computeIfAbsent(word.text, unused -> new ArrayList<>());
                if (byTimes.size() < times) {
                    byTimes.add(new BitSet());
                }
                entries.add(byTimes.get(times - 1));
            }
            return entries;
        }
    }
}
