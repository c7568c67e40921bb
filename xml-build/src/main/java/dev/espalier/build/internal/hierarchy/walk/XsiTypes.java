package dev.espalier.build.internal.hierarchy.walk;

import dev.espalier.DataException;
import dev.espalier.internal.graph.Labels;
import dev.espalier.internal.graph.Node;
import dev.espalier.internal.text.Messages;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.xml.namespace.QName;

/** Reads the {@code xsi:type} that a cell spells. */
final class XsiTypes {
    private static final BitSet NONE = new BitSet();

    private XsiTypes() {}

    /** Returns a set that is quicker to ask. It must not be changed. */
    static BitSet asBits(Set<Integer> variants) {
        BitSet bits = variants.isEmpty() ? NONE : new BitSet();
        variants.forEach(bits::set);
        return bits;
    }

    /** Returns the variant of each subtype, by the label that a cell gives it. */
    static Map<String, Integer> variantsOf(Node node) {
        return IntStream.range(0, node.subtypes().size())
                .boxed()
                .collect(Collectors.toUnmodifiableMap(
                        i -> Labels.ofType(node, node.subtypes().get(i)), i -> i + 1, Math::min));
    }

    /** Returns the type of a text that is no label, and fails without a place unless that is <code>{namespace}name</code>. */
    static QName typeNamed(String spelling, Node node) {
        int brace = spelling.lastIndexOf('}');
        if (spelling.startsWith("{") && brace > 0) {
            return new QName(spelling.substring(1, brace), spelling.substring(brace + 1));
        }
        throw new DataException("There is no type " + Messages.quote(spelling) + " here."
                + Messages.suggest(
                        spelling,
                        node.subtypes().stream()
                                .map(type -> Labels.ofType(node, type))
                                .toList()));
    }

    /** Returns the error for a member that the element's type does not have. */
    static DataException lacks(String label, Set<Integer> variants, Node node) {
        List<String> types = variants.stream()
                .map(variant -> variant == 0
                        ? "none"
                        : Labels.ofType(node, node.subtypes().get(variant - 1)))
                .toList();
        return new DataException(
                label + " does not belong to this element's xsi:type. Leave it out, or set the type to: "
                        + Messages.list(types) + ".");
    }
}
