package dev.espalier.internal.validation;

import com.sun.xml.xsom.XSIdentityConstraint;
import com.sun.xml.xsom.XSXPath;
import dev.espalier.internal.path.NodePath;
import dev.espalier.internal.path.PathMatcher;
import dev.espalier.internal.path.Step;
import java.util.List;
import java.util.stream.Stream;

/**
 * An {@code xs:unique}, {@code xs:key} or {@code xs:keyref}, with its paths parsed.
 *
 * @param selector leads from the element that declares it to those that have a key
 * @param fields lead from each of those to the parts of its key
 */
record IdentityConstraint(XSIdentityConstraint source, PathMatcher selector, List<PathMatcher> fields) {
    static IdentityConstraint of(XSIdentityConstraint source) {
        return new IdentityConstraint(
                source,
                matcherOf(source.getSelector()),
                source.getFields().stream().map(IdentityConstraint::matcherOf).toList());
    }

    private static PathMatcher matcherOf(XSXPath union) {
        return PathMatcher.of(Stream.of(union.getXPath().value.split("\\|", -1))
                .map(NodePath::parse)
                .map(path -> new NodePath(
                        path.text(),
                        0,
                        path.steps().stream().map(step -> bind(step, union)).toList(),
                        false))
                .toList());
    }

    /** Here a name without a prefix is in no namespace, whatever the schema's default is. */
    private static Step bind(Step step, XSXPath path) {
        String namespace = !step.prefix().isEmpty()
                ? path.getXPath().resolvePrefix(step.prefix())
                : step.localName() == null ? null : "";
        return new Step(step.axis(), step.prefix(), step.localName(), namespace, List.of(), false, false);
    }

    boolean isKey() {
        return source.getCategory() == XSIdentityConstraint.KEY;
    }

    boolean isReference() {
        return source.getCategory() == XSIdentityConstraint.KEYREF;
    }

    boolean refersTo(IdentityConstraint key) {
        return isReference() && source.getReferencedKey().equals(key.source);
    }

    /** Returns an error's words for a field. */
    String field(int index) {
        return "The field " + source.getFields().get(index).getXPath().value + " of " + this;
    }

    @Override
    public String toString() {
        return "the " + (isKey() ? "key" : isReference() ? "keyref" : "unique constraint") + " '" + source.getName()
                + "'";
    }
}
