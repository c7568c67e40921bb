package dev.espalier.internal.graph;

import dev.espalier.Column;
import dev.espalier.Group;
import dev.espalier.SchemaException;
import dev.espalier.internal.text.Messages;
import dev.espalier.internal.text.Steps;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds groups and columns by name or by absolute path. */
public final class Routes {
    /** One group on the way down from the root, and the place where the way enters it. */
    public record Leg(Group group, Group.Place place) {}

    /** The groups from the root down to a path, and the rest of the path inside the last of them. */
    public record Route(List<Leg> legs, String rest) {
        public Group group() {
            return legs.get(legs.size() - 1).group();
        }

        public Column column() {
            return group().column(relativeRest());
        }

        private String relativeRest() {
            return rest.isEmpty() ? "." : "./" + rest;
        }
    }

    private Routes() {}

    public static Group named(List<Group> groups, String name) {
        return groups.stream()
                .filter(group -> group.name().equals(name))
                .findFirst()
                .orElseThrow(() -> new SchemaException("There is no group \"" + name + "\"."
                        + Messages.suggest(
                                name, groups.stream().map(Group::name).toList())));
    }

    public static Route toGroup(List<Group> groups, String path) {
        Route route = follow(groups, path);
        if (route.rest().isEmpty()) {
            return route;
        }
        if (route.group().columns().stream()
                .anyMatch(column -> Steps.remainder(column.path(), route.rest()).isPresent())) {
            throw new SchemaException(path + " has no rows of its own: it is in the columns of group \""
                    + route.group().name() + "\". Ask for the rows at " + pathOf(route.legs()) + " and read \""
                    + route.rest() + "\" from them.");
        }
        throw unknown(groups, path, route);
    }

    public static Route toColumn(List<Group> groups, String path) {
        Route route = follow(groups, path);
        if (route.group().findColumn(route.relativeRest()).isEmpty()) {
            throw unknown(groups, path, route);
        }
        return route;
    }

    private static Route follow(List<Group> groups, String path) {
        List<Leg> legs = new ArrayList<>();
        String rest = path;
        Optional<Leg> next = nextLeg(groups, null, rest);
        while (next.isPresent()) {
            legs.add(next.get());
            rest = Steps.remainder(rest, next.get().place().path()).orElseThrow();
            next = nextLeg(groups, next.get().group().name(), rest);
        }
        if (legs.isEmpty()) {
            List<String> roots =
                    legsUnder(groups, null).map(leg -> "/" + leg.place().path()).toList();
            throw new SchemaException(
                    "The path " + path + " does not start at the root." + Messages.suggest(path, roots));
        }
        return new Route(legs, rest);
    }

    private static Optional<Leg> nextLeg(List<Group> groups, @Nullable String parent, String path) {
        // Of "link" and "atom:link", both of which a prefixed step matches, the longer is the one that was meant.
        return legsUnder(groups, parent)
                .filter(leg -> Steps.remainder(path, leg.place().path()).isPresent())
                .max(Comparator.comparingInt(leg -> leg.place().path().length()));
    }

    private static Stream<Leg> legsUnder(List<Group> groups, @Nullable String parent) {
        return groups.stream()
                .flatMap(group -> group.places().stream()
                        .filter(place -> Objects.equals(place.parent(), parent))
                        .map(place -> new Leg(group, place)));
    }

    private static SchemaException unknown(List<Group> groups, String path, Route route) {
        List<String> known = Stream.concat(
                        legsUnder(groups, route.group().name())
                                .map(leg -> leg.place().path()),
                        route.group().columns().stream().map(Column::path))
                .toList();
        String what = route.rest().isEmpty() ? "text" : "\"" + route.rest() + "\"";
        return new SchemaException("The schema has nothing at " + path + ": " + pathOf(route.legs()) + " has no " + what
                + "." + Messages.suggest(route.rest(), known));
    }

    private static String pathOf(List<Leg> legs) {
        return legs.stream().map(leg -> "/" + leg.place().path()).collect(Collectors.joining());
    }
}
