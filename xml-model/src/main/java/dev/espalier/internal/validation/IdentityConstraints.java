package dev.espalier.internal.validation;

import static dev.espalier.internal.path.PathMatcher.UNDECLARED;

import dev.espalier.Location;
import dev.espalier.internal.path.PathMatcher;
import dev.espalier.internal.text.Messages;
import dev.espalier.internal.xml.DocumentValidator.Attribute;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.xml.namespace.QName;
import org.jspecify.annotations.Nullable;

/** Checks unique constraints, keys and references with hash sets, where the JDK's validator searches a list. */
final class IdentityConstraints {
    /** One constraint within one element. For a reference, the keys are those that it may name. */
    private record Scope(IdentityConstraint rule, int depth, Set<String> keys, List<Reference> unresolved) {}

    private record Reference(String key, String shown, Location where) {}

    /** An element that a selector has found, and the parts of its key so far. */
    private static final class Keyed {
        final Scope scope;
        final int depth;
        final @Nullable String[] values;
        final @Nullable String[] texts;

        Keyed(Scope scope, int depth) {
            this.scope = scope;
            this.depth = depth;
            this.values = new String[scope.rule.fields().size()];
            this.texts = new String[values.length];
        }
    }

    /** How far a selector has got at an element, or one of the fields of a keyed element above. */
    record Search(PathMatcher at, Scope scope, @Nullable Keyed keyed, int field) {}

    private final FaultList faults;
    private final Deque<Scope> scopes = new ArrayDeque<>();
    private final Deque<Keyed> keyedElements = new ArrayDeque<>();
    private final KeyValues keyValues = new KeyValues();

    IdentityConstraints(FaultList faults) {
        this.faults = faults;
    }

    void start(ValidatedElement element) {
        List<Search> searches = new ArrayList<>();
        for (Search outer : element.parent == null ? List.<Search>of() : element.parent.searches) {
            PathMatcher at = outer.at.child(element.tag.name(), UNDECLARED);
            if (!at.isEmpty()) {
                searches.add(new Search(at, outer.scope, outer.keyed, outer.field));
            }
        }
        for (IdentityConstraint rule : element.declaration().constraints) {
            scopes.push(new Scope(rule, element.depth, new HashSet<>(), new ArrayList<>()));
            searches.add(new Search(rule.selector(), scopes.element(), null, 0));
        }
        element.searches = searches;
        // Finding a keyed element adds the searches for its fields, which start here too.
        for (int i = 0; i < searches.size(); i++) {
            Search search = searches.get(i);
            if (search.keyed != null) {
                takeAttributes(search, search.keyed, element);
            } else if (search.at.matchesElement()) {
                keyedElements.push(new Keyed(search.scope, element.depth));
                List<PathMatcher> fields = search.scope.rule.fields();
                for (int field = 0; field < fields.size(); field++) {
                    searches.add(new Search(fields.get(field), search.scope, keyedElements.element(), field));
                }
            }
        }
    }

    private void takeAttributes(Search search, Keyed keyed, ValidatedElement element) {
        List<Attribute> given = element.tag.attributes();
        Stream<Attribute> defaults = element.declaration().defaultAttributes.stream()
                .filter(other -> given.stream().noneMatch(each -> each.name().equals(other.name())));
        Stream.concat(given.stream(), defaults)
                .filter(attribute -> search.at.matchesAttribute(attribute.name(), UNDECLARED))
                .forEach(attribute -> take(keyed, search.field, element, attribute.name(), attribute.value()));
    }

    void end(ValidatedElement element, CharSequence text) {
        for (Search search : element.searches) {
            if (search.keyed != null && search.at.matchesElement() && !element.isNil()) {
                String byDefault = element.declaration().defaultText;
                take(
                        search.keyed,
                        search.field,
                        element,
                        null,
                        text.isEmpty() && byDefault != null ? byDefault : text.toString());
            }
        }
        while (!keyedElements.isEmpty() && keyedElements.element().depth == element.depth) {
            Keyed keyed = keyedElements.pop();
            for (int field = 0; field < keyed.values.length; field++) {
                if (keyed.values[field] == null && keyed.scope.rule.isKey()) {
                    report(element.locate(""), keyed.scope.rule.field(field) + " has no value.");
                }
            }
        }
        while (!scopes.isEmpty() && scopes.element().depth == element.depth) {
            Scope scope = scopes.pop();
            scope.unresolved.stream()
                    .filter(reference -> !scope.keys.contains(reference.key))
                    .forEach(reference -> report(
                            reference.where,
                            "No element has the key " + reference.shown + ", which " + scope.rule + " refers to."));
        }
    }

    private void take(Keyed keyed, int field, ValidatedElement element, @Nullable QName attribute, String text) {
        Scope scope = keyed.scope;
        String owner = attribute == null ? "" : attribute.getLocalPart();
        if (keyed.values[field] != null) {
            report(element.locate(owner), scope.rule.field(field) + " has more than one value.");
            return;
        }
        keyed.values[field] = keyValues.of(text, element.declaration().typeOf(attribute), element);
        keyed.texts[field] = element.withholds(owner) ? "(excluded)" : text;
        if (Stream.of(keyed.values).anyMatch(Objects::isNull)) {
            return;
        }
        // XML has no U+0000, so it keeps the parts apart.
        String key = String.join("\0", keyed.values);
        if (scope.rule.isReference()) {
            if (!scope.keys.contains(key)) {
                scope.unresolved.add(new Reference(key, show(keyed), element.locate(owner)));
            }
        } else if (scope.keys.add(key)) {
            scopes.stream()
                    .filter(other -> other.depth <= scope.depth && other.rule.refersTo(scope.rule))
                    .forEach(other -> other.keys.add(key));
        } else {
            report(
                    element.locate(owner),
                    "An earlier element has the value " + show(keyed) + ", against " + scope.rule + ".");
        }
    }

    private static String show(Keyed keyed) {
        return Stream.of(keyed.texts).map(String::valueOf).map(Messages::quote).collect(Collectors.joining(", "));
    }

    private void report(Location where, String complaint) {
        faults.add(where, complaint + " (cvc-identity-constraint)");
    }
}
