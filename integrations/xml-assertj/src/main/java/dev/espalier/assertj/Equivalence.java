package dev.espalier.assertj;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import javax.xml.transform.dom.DOMSource;
import org.w3c.dom.Element;
import org.xmlunit.builder.DiffBuilder;
import org.xmlunit.diff.Comparison;
import org.xmlunit.diff.ComparisonControllers;
import org.xmlunit.diff.ComparisonResult;
import org.xmlunit.diff.ComparisonType;
import org.xmlunit.diff.Diff;

/** Compares two documents with XMLUnit. */
final class Equivalence {
    /** XMLUnit's own "similar" also lets order and schema locations pass. */
    private static final Set<ComparisonType> IGNORED =
            Set.of(ComparisonType.NAMESPACE_PREFIX, ComparisonType.ATTR_VALUE_EXPLICITLY_SPECIFIED);

    private Equivalence() {}

    /** Describes the first difference and adds a diff, for which it takes the namespaces off both documents. */
    static Optional<String> difference(Element expected, Element actual) {
        Diff diff = DiffBuilder.compare(new DOMSource(expected))
                .withTest(new DOMSource(actual))
                .withDifferenceEvaluator((comparison, result) ->
                        IGNORED.contains(comparison.getType()) ? ComparisonResult.EQUAL : result)
                .withComparisonController(ComparisonControllers.StopWhenDifferent)
                .build();
        if (!diff.hasDifferences()) {
            return Optional.empty();
        }
        String first = describe(diff.getDifferences().iterator().next().getComparison());
        List<String> before = Doms.indented(Doms.withoutNamespaces(expected));
        List<String> after = Doms.indented(Doms.withoutNamespaces(actual));
        return Optional.of(before.equals(after) ? first : first + "\n" + LineDiff.of(before, after));
    }

    private static String describe(Comparison comparison) {
        Comparison.Detail expected = comparison.getControlDetails();
        Comparison.Detail actual = comparison.getTestDetails();
        return "at " + (expected.getXPath() != null ? expected.getXPath() : actual.getXPath()) + ": expected "
                + comparison.getType().getDescription() + " " + print(expected) + ", but found " + print(actual);
    }

    private static String print(Comparison.Detail side) {
        return side.getValue() == null ? "none" : Cells.print(side.getValue().toString());
    }
}
