package dev.espalier.build.internal.hierarchy.records;

import dev.espalier.internal.path.NodePath;
import dev.espalier.internal.path.Step;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Reads from the paths of records what building needs, and refuses those that do not say where a value goes. */
public final class WritablePaths {
    private WritablePaths() {}

    public static String localName(NodePath route, Step step) {
        String name = step.onlyName();
        if (step.axis() == Step.Axis.ANY_DEPTH || step.axis() == Step.Axis.SELF || name == null) {
            throw route.refusal("building needs the name of each step, without // or *.");
        }
        return name;
    }

    public static OptionalInt position(Step step) {
        return step.filters().stream()
                .flatMapToInt(
                        filter -> filter instanceof Step.Position at ? IntStream.of(at.number()) : IntStream.empty())
                .findFirst();
    }

    /** Returns the predicates that building makes true: each gives a path below the step a value. */
    public static List<Map.Entry<List<Step>, String>> marks(Step step) {
        return step.filters().stream()
                .flatMap(filter -> filter instanceof Step.Has has && has.value() != null
                        ? Stream.of(Map.entry(has.path().steps(), has.value()))
                        : Stream.empty())
                .toList();
    }
}
