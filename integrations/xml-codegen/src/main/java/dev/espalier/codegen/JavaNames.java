package dev.espalier.codegen;

import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import javax.lang.model.SourceVersion;

/** Turns the names of a schema into those of Java, and hands each out once in a scope. */
final class JavaNames {
    /** An acronym, a word or a number: {@code UBL}, {@code Version} and {@code ID} in {@code UBLVersionID}. */
    private static final Pattern WORD =
            Pattern.compile("(?:\\p{Lu}{2,}s|\\p{Lu}+)(?!\\p{Ll})\\d*|\\p{Lu}?[\\p{L}\\p{M}&&[^\\p{Lu}]]+\\d*|\\d+");

    /** What a record has already, or the generated code needs. */
    private static final Set<String> RESERVED = Set.of(
            "clone",
            "finalize",
            "getClass",
            "hashCode",
            "notify",
            "notifyAll",
            "toString",
            "wait",
            "equals",
            "builder",
            "toBuilder",
            "build",
            "java");

    /** Short enough for the file of a class that is nested three deep. */
    private static final int LONGEST = 70;

    private final Set<String> taken = new HashSet<>();

    /** Starts a scope in which some names cannot be had. */
    JavaNames(List<String> unavailable) {
        unavailable.forEach(this::take);
    }

    /** Returns the first of some names that is free, or else the first with a number. Case does not tell files apart. */
    String claim(String... wanted) {
        for (String name : wanted) {
            if (take(name)) {
                return name;
            }
        }
        String stem = wanted[0].matches(".*\\d") ? wanted[0] + "_" : wanted[0];
        int number = 2;
        while (!take(stem + number)) {
            number++;
        }
        return stem + number;
    }

    private boolean take(String name) {
        return taken.add(name.toLowerCase(Locale.ROOT));
    }

    private static List<String> words(String name) {
        return WORD.matcher(name).results().map(MatchResult::group).toList();
    }

    /** Returns {@code UblVersionId} for {@code UBLVersionID}. */
    static String ofClass(String name) {
        String joined = words(name).stream()
                .map(word -> withFirst(word.toLowerCase(Locale.ROOT), true))
                .collect(Collectors.joining());
        String legal = joined.isEmpty() || !Character.isLetter(joined.codePointAt(0)) ? "Value" + joined : joined;
        return legal.length() > LONGEST ? legal.substring(0, LONGEST) : legal;
    }

    /** Returns {@code Party} for {@code PartyType}, and {@code Author} for {@code POCD_MT000040.Author}. */
    static String ofType(String name) {
        return ofClass(name.replaceFirst("^.*\\.(?=\\p{L})", "")).replaceFirst("(?<=.)Type$", "");
    }

    static String ofMember(String name) {
        String member = withFirst(ofClass(name), false);
        return SourceVersion.isKeyword(member) || RESERVED.contains(member) ? member + "Value" : member;
    }

    static String ofList(String name) {
        String one = withFirst(ofClass(name), false);
        return ofMember(
                one.matches(".*(ss|x|ch|sh)")
                        ? one + "es"
                        : one.matches(".*[^aeiou]y")
                                ? one.replaceFirst("y$", "ies")
                                : one.endsWith("s") ? one : one + "s");
    }

    static String ofConstant(String code) {
        String joined = String.join("_", words(code)).toUpperCase(Locale.ROOT);
        String legal =
                joined.isEmpty() ? "VALUE" : Character.isLetter(joined.codePointAt(0)) ? joined : "VALUE_" + joined;
        return legal.length() > LONGEST ? legal.substring(0, LONGEST) : legal;
    }

    private static String withFirst(String word, boolean upper) {
        int first = word.codePointAt(0);
        return Character.toString(upper ? Character.toUpperCase(first) : Character.toLowerCase(first))
                + word.substring(Character.charCount(first));
    }

    static boolean isInJavaLang(String simpleName) {
        return Class.forName(Object.class.getModule(), "java.lang." + simpleName) != null;
    }
}
