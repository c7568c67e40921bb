package dev.espalier.internal.stored;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** The words by which stored files know the constants of an enum. */
public final class Vocabulary<T> {
    private final Function<T, String> spelling;
    private final Map<String, T> byWord = new LinkedHashMap<>();

    /** Takes a spelling that does not derive from the constants' names, which may change. */
    public Vocabulary(T[] constants, Function<T, String> spelling) {
        this.spelling = spelling;
        for (T constant : constants) {
            byWord.put(spelling.apply(constant), constant);
        }
    }

    public String of(T constant) {
        return spelling.apply(constant);
    }

    Optional<T> find(String word) {
        return Optional.ofNullable(byWord.get(word));
    }

    @Override
    public String toString() {
        return String.join(", ", byWord.keySet());
    }
}
