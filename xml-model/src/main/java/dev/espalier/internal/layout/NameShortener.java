package dev.espalier.internal.layout;

import static java.util.Comparator.comparingInt;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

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
            for (String text : label.split("_", -1)) {
                words.add(new Word(this, text));
            }
        }

        /** Counts the words that both begin with, short of the last of either. */
        int wordsSharedWith(Part other) {
            int most = Math.min(words.size(), other.words.size()) - 1;
            int shared = 0;
            while (shared < most && words.get(shared).text.equals(other.words.get(shared).text)) {
                shared++;
            }
            return shared;
        }
    }

    /** One place in a part, and so equal only to itself. */
    private static final class Word {
        final Part part;
        final String text;
        final int bytes;

        Word(Part part, String text) {
            this.part = part;
            this.text = text;
            this.bytes = NamePool.bytes(text);
        }

        boolean startsWithDigit() {
            return !text.isEmpty() && Character.isDigit(text.charAt(0));
        }
    }

    /** Words of one part that go together or not at all. */
    private record Cut(Part part, List<Word> words) {
        /** Spells a cut of one word or of the whole part. */
        String text() {
            return words.size() == 1 ? words.get(0).text : part.label;
        }
    }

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
        alike.names.add(words);
        Name name = new Name(words, path.get(steps.size() - 1), maxBytes, alike);
        for (int i = firstIsGiven ? 2 : 1; i < steps.size(); i++) {
            path.get(i).names.add(name);
        }
        names.add(name);
    }

    /** Returns the names in the order of adding. One that cannot lose enough is still too long. */
    List<String> shorten() {
        List<Cut> cuts = new ArrayList<>();
        addRepeats(root, List.of(), cuts);
        List<Part> parts = new ArrayList<>();
        addParts(root, parts);
        addSharedPrefix(root, cuts);
        List<Cut> steps = new ArrayList<>();
        List<Cut> words = new ArrayList<>();
        for (Part part : parts) {
            addSharedPrefix(part, cuts);
            steps.add(new Cut(part, part.words));
            for (Word word : part.words) {
                words.add(new Cut(part, List.of(word)));
            }
        }
        cuts.addAll(commonestFirst(steps));
        cuts.addAll(commonestFirst(words));
        for (Cut cut : cuts) {
            apply(cut);
        }
        return names.stream().map(name -> spell(name.words)).toList();
    }

    /** Finds the words that begin a step and were said by the one above, as in {@code Party/PartyName}. */
    private static void addRepeats(Part part, List<String> said, List<Cut> cuts) {
        List<String> own = texts(part.words);
        int repeated = 0;
        while (repeated < own.size() - 1 && said.contains(own.get(repeated))) {
            repeated++;
        }
        cuts.add(new Cut(part, part.words.subList(0, repeated)));
        for (Part next : part.parts.values()) {
            addRepeats(next, own, cuts);
        }
    }

    /** Lists the parts below one that names may lose. */
    private static void addParts(Part parent, List<Part> parts) {
        for (Part part : parent.parts.values()) {
            if (!part.names.isEmpty()) {
                parts.add(part);
            }
            addParts(part, parts);
        }
    }

    /** Finds the words that all children of a part begin with. */
    private static void addSharedPrefix(Part parent, List<Cut> cuts) {
        List<Part> siblings = new ArrayList<>();
        int shared = Integer.MAX_VALUE;
        for (Part part : parent.parts.values()) {
            if (!part.names.isEmpty()) {
                siblings.add(part);
                shared = Math.min(shared, part.wordsSharedWith(siblings.get(0)));
            }
        }
        for (int i = 0; siblings.size() > 1 && i < siblings.size(); i++) {
            cuts.add(new Cut(siblings.get(i), siblings.get(i).words.subList(0, shared)));
        }
    }

    /** What the most names have says the least. */
    private static List<Cut> commonestFirst(List<Cut> cuts) {
        Map<String, Integer> uses = new HashMap<>();
        for (Cut cut : cuts) {
            uses.merge(cut.text(), cut.part.names.size(), Integer::sum);
        }
        cuts.sort(comparingInt(cut -> -uses.getOrDefault(cut.text(), 0)));
        return cuts;
    }

    /** Where many names below an element are too long, all lose the words, so that they still begin alike. */
    private static void apply(Cut cut) {
        int tooLong = 0;
        for (Name name : cut.part.names) {
            tooLong += name.isTooLong() ? 1 : 0;
        }
        if (tooLong == 0 || cut.words.isEmpty()) {
            return;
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

    private static int bytesOf(List<Word> words) {
        int bytes = words.size() - 1;
        for (Word word : words) {
            bytes += word.bytes;
        }
        return bytes;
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
            this.bytes = bytesOf(words);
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
                    && !rest.get(0).startsWithDigit()
                    && rivals.describeTheSame(rest, words)) {
                words = rest;
                bytes = bytesOf(rest);
            }
        }
    }

    /** Names, indexed by their words. */
    private static final class Rivals {
        /** For each word, the names that have it at least once, at least twice, and so on. */
        private final Map<String, List<BitSet>> index = new HashMap<>();

        final List<List<Word>> names = new ArrayList<>();

        /** Returns whether two lists of words describe the same names. */
        boolean describeTheSame(List<Word> fewer, List<Word> more) {
            return names.size() == 1 || having(fewer).equals(having(more));
        }

        private BitSet having(List<Word> words) {
            if (index.isEmpty()) {
                fillIndex();
            }
            BitSet all = new BitSet();
            all.set(0, names.size());
            for (BitSet entry : entriesOf(words)) {
                all.and(entry);
            }
            return all;
        }

        private void fillIndex() {
            for (int i = 0; i < names.size(); i++) {
                for (BitSet entry : entriesOf(names.get(i))) {
                    entry.set(i);
                }
            }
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
