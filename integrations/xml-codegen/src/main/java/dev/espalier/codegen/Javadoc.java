package dev.espalier.codegen;

import com.palantir.javapoet.CodeBlock;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Turns a schema's documentation into Javadoc, in which it stays text whatever it holds. */
final class Javadoc {
    /** What HTML, a tag, the end of a comment or a Unicode escape is made of. */
    private static final Pattern SPECIAL = Pattern.compile("[&<>@\\\\{}]|(?<=\\*)/|\\p{Cntrl}");

    private static final Pattern LINE = Pattern.compile("(.{1,100})(?: +|$)");

    private Javadoc() {}

    /** Returns lines that each end in a line break, or nothing for no text. */
    static CodeBlock of(String text) {
        return text.isBlank() ? CodeBlock.builder().build() : CodeBlock.of("$L", lines(text));
    }

    private static String lines(String text) {
        String escaped = SPECIAL.matcher(text.strip()).replaceAll(special -> switch (special.group()) {
            case "&" -> "&amp;";
            case "<" -> "&lt;";
            case ">" -> "&gt;";
            default ->
                Character.isISOControl(special.group().charAt(0))
                        ? " "
                        : "&#" + (int) special.group().charAt(0) + ";";
        });
        // A line that starts with a slash could end the comment, after the star that leads it.
        return LINE.matcher(escaped)
                .replaceAll(line -> Matcher.quoteReplacement(line.group(1)) + "\n")
                .replaceAll("(?m)^/", "&#47;");
    }
}
