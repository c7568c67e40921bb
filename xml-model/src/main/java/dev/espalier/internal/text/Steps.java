package dev.espalier.internal.text;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Compares paths that users write with the paths of a schema, whose steps have a prefix only where names clash. */
public final class Steps {
    private Steps() {}

    /** Returns the steps of a path, without a leading slash. */
    public static List<String> of(String path) {
        return Stream.of(path.split("/", -1))
                .filter(step -> !step.isEmpty() && !step.equals(".") && !step.equals("text()"))
                .toList();
    }

    /** Returns whether a user's step means the step that a schema labels so. */
    public static boolean matches(String step, String label) {
        int colon = step.indexOf(':');
        return step.equals(label)
                || (colon > 0 && label.equals((step.startsWith("@") ? "@" : "") + step.substring(colon + 1)));
    }

    /** Returns what is left of a user's path after a schema's path, if it starts with that path. */
    public static Optional<String> remainder(String path, String start) {
        List<String> steps = of(path);
        List<String> labels = of(start);
        if (start.isEmpty() || path.isEmpty() || labels.size() > steps.size()) {
            return Optional.empty();
        }
        for (int i = 0; i < labels.size(); i++) {
            if (!matches(steps.get(i), labels.get(i))) {
                return Optional.empty();
            }
        }
        return Optional.of(String.join("/", steps.subList(labels.size(), steps.size())));
    }
}
