package dev.espalier.build.internal.compose.xpath;

import dev.espalier.LimitException;
import java.util.Arrays;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/**
 * Numbers distinct keys from 0. It keeps them in three arrays, a third the size of a hash map's entries and strings,
 * because the time of a large join goes to cache misses in its index.
 */
final class KeyNumbers {
    /** The result for a key that was never added. */
    static final int ABSENT = -1;

    /** Random, so that no choice of keys can make them collide. */
    private static final long MULTIPLIER = ThreadLocalRandom.current().nextLong() | 1;

    /** Each slot has 0, or a key's number plus one under some bits of its hash, so that a search reads no other key. */
    private int[] slots;
    /** Where each key starts in the text, and after the last one, where the text ends. */
    private int[] starts;

    private char[] text = new char[16];
    private int size;

    KeyNumbers(int expected) {
        slots = new int[Integer.highestOneBit(Math.min(expected, 1 << 28) | 1) * 4];
        starts = new int[expected + 1];
    }

    int find(String key) {
        return numberIn(slotOf(key));
    }

    /** Finds a block of keys, of which null ones are absent. Each loop has many cache misses under way at once. */
    void findAll(@Nullable String[] keys, int[] numbers) {

        for (int i = 0; i < keys.length; i++) {
            String key = keys[i];
            numbers[i] = key == null ? 0 : hash(key);
        }
        for (int i = 0; i < keys.length; i++) {
            numbers[i] = numberIn(candidate(numbers[i], numbers[i]));
        }
        for (int i = 0; i < keys.length; i++) {
            String key = keys[i];
            numbers[i] = key == null ? ABSENT : numbers[i] != ABSENT && isKey(numbers[i], key) ? numbers[i] : find(key);
        }
    }

    /** Returns the number of a key, which is the next one if the key is new. */
    int add(String key) {
        int slot = slotOf(key);
        if (slots[slot] != 0) {
            return numberIn(slot);
        }
        int start = starts[size];
        if (key.length() > text.length - start) {
            text = Arrays.copyOf(text, grown((long) start + key.length()));
        }
        key.getChars(0, key.length(), text, start);
        if (size + 1 == starts.length) {
            starts = Arrays.copyOf(starts, starts.length * 2);
        }
        starts[++size] = start + key.length();
        slots[slot] = (hash(key) & -slots.length) | size;
        if (size * 2 == slots.length) {
            rehash();
        }
        return size - 1;
    }

    private static int grown(long needed) {
        int largest = Integer.MAX_VALUE - 8;
        if (needed > largest) {
            throw new LimitException(null, "The parents' keys have over two billion characters. Join by shorter keys.");
        }
        return (int) Math.min(needed * 3 / 2, largest);
    }

    private void rehash() {
        slots = new int[slots.length * 2];

        for (int number = 0; number < size; number++) {
            String key = new String(text, starts[number], starts[number + 1] - starts[number]);
            slots[slotOf(key)] = (hash(key) & -slots.length) | (number + 1);
        }
    }

    private static int hash(String key) {
        long hash = MULTIPLIER;
        for (int i = 0; i < key.length(); i++) {
            hash = Long.rotateLeft((hash ^ key.charAt(i)) * MULTIPLIER, 29);
        }
        return (int) ((hash * MULTIPLIER) >>> Integer.SIZE);
    }

    private int numberIn(int slot) {
        return (slots[slot] & (slots.length - 1)) - 1;
    }

    /** Returns the first slot from a place on that is empty or has the bits of a hash. */
    private int candidate(int place, int hash) {
        int slot = place & (slots.length - 1);
        while (slots[slot] != 0 && ((slots[slot] ^ hash) & -slots.length) != 0) {
            slot = (slot + 1) & (slots.length - 1);
        }
        return slot;
    }

    private int slotOf(String key) {
        int hash = hash(key);
        int slot = candidate(hash, hash);
        while (slots[slot] != 0 && !isKey(numberIn(slot), key)) {
            slot = candidate(slot + 1, hash);
        }
        return slot;
    }

    private boolean isKey(int number, String key) {
        int start = starts[number];
        if (starts[number + 1] - start != key.length()) {
            return false;
        }
        for (int i = key.length() - 1; i >= 0; i--) {
            if (text[start + i] != key.charAt(i)) {
                return false;
            }
        }
        return true;
    }
}
