package dev.espalier.internal.binding;

import dev.espalier.internal.text.Messages;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The things that a property could mean by its name, which matches whatever its case and separators. */
public final class NameChoices<T> {
    private static final Pattern SEPARATORS = Pattern.compile("[^\\p{L}\\p{N}]");

    private record Choice<T>(String name, int rank, T meaning) {}

    private final List<Choice<T>> choices = new ArrayList<>();

    /** Adds a name. Of several that match, the one with the lowest rank counts. */
    public NameChoices<T> add(String name, int rank, T meaning) {
        choices.add(new Choice<>(name, rank, meaning));
        return this;
    }

    /** Returns a name in lower case and without separators. */
    public static String folded(String name) {
        return SEPARATORS.matcher(name).replaceAll("").toLowerCase(Locale.ROOT);
    }

    /**
     * Returns what a property means. A list may have the plural of a name.
     *
     * @param where names what has the choices, for errors
     * @throws SchemaException unless there is exactly one meaning
     */
    public T choose(Property property, String where) {
        List<String> wanted = new ArrayList<>(List.of(property.name()));
        if (property.isList()) {
            Stream.of("s$", "es$", "List$")
                    .map(ending -> property.name().replaceAll(ending, ""))
                    .forEach(wanted::add);
            wanted.add(property.name().replaceAll("ies$", "y").replaceAll("(?i)(child)ren$", "$1"));
        }
        for (String name : wanted) {
            String folded = folded(name);
            List<Choice<T>> found = choices.stream()
                    .filter(choice -> folded(choice.name).equals(folded))
                    .toList();
            int rank = found.stream().mapToInt(Choice::rank).min().orElse(0);
            List<Choice<T>> best =
                    found.stream().filter(choice -> choice.rank == rank).toList();
            List<Choice<T>> exact =
                    best.stream().filter(choice -> choice.name.equals(name)).toList();
            List<Choice<T>> rivals = exact.isEmpty() ? best : exact;
            if (rivals.stream().map(Choice::meaning).distinct().count() > 1) {
                throw property.fault("could mean any of "
                        + Messages.list(rivals.stream()
                                .map(choice -> String.valueOf(choice.meaning))
                                .toList()) + " in " + where + ". Give its path with @At.");
            }
            if (!rivals.isEmpty()) {
                return rivals.get(0).meaning;
            }
        }
        throw property.fault("matches nothing in " + where + "."
                + Messages.suggest(
                        property.name(), choices.stream().map(Choice::name).toList())
                + " Rename it, or give its path with @At.");
    }
}
