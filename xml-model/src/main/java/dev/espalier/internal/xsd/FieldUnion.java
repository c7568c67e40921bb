package dev.espalier.internal.xsd;

import dev.espalier.DataType;
import dev.espalier.internal.graph.Field;
import dev.espalier.internal.graph.Shaping;
import dev.espalier.internal.graph.Wildcard;
import dev.espalier.internal.xsd.TypeDefinitions.Attribute;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import javax.xml.namespace.QName;
import org.jspecify.annotations.Nullable;

/** The attributes, or the texts, of a type's variants, with one field for those that agree. */
final class FieldUnion {
    private static final class Entry {
        final BitSet variants = new BitSet();
        final Map<Integer, String> defaults = new HashMap<>();
        final String description;
        DataType type;
        boolean required = true;

        Entry(Attribute first) {
            type = first.type();
            description = first.description();
        }
    }

    private final Map<QName, List<Entry>> entries = new LinkedHashMap<>();
    private final BitSet wildcardVariants = new BitSet();
    private @Nullable Wildcard wildcard;

    /** Adds a member of a variant that derives from the variant {@code base}. */
    void add(QName name, Attribute attribute, int variant, int base) {
        Entry entry = entryFor(entries.computeIfAbsent(name, unused -> new ArrayList<>()), attribute, base);
        entry.type = SimpleTypes.widen(entry.type, attribute.type()).orElse(entry.type);
        entry.variants.set(variant);
        entry.required &= attribute.required();
        if (attribute.defaultValue() != null) {
            entry.defaults.put(variant, attribute.defaultValue());
        }
    }

    private static Entry entryFor(List<Entry> named, Attribute attribute, int base) {
        for (Entry entry : named) {
            // A derived type can only narrow what its base has.
            if (entry.variants.get(base)) {
                return entry;
            }
        }
        for (Entry entry : named) {
            if (SimpleTypes.widen(entry.type, attribute.type()).isPresent()) {
                return entry;
            }
        }
        named.add(new Entry(attribute));
        return named.get(named.size() - 1);
    }

    void addWildcard(Wildcard taken, int variant) {
        wildcard = Wildcard.union(wildcard, taken);
        wildcardVariants.set(variant);
    }

    List<Field> fields(int variantCount) {
        List<Field> fields = new ArrayList<>();
        entries.forEach((name, named) -> {
            for (Entry entry : named) {
                Set<Integer> variants = unlessAll(entry.variants, variantCount);
                fields.add(new Field(
                        name,
                        entry.type,
                        entry.required,
                        entry.defaults,
                        variants,
                        null,
                        entry.description,
                        Shaping.NONE));
            }
        });
        if (wildcard != null) {
            Set<Integer> variants = unlessAll(wildcardVariants, variantCount);
            fields.add(
                    new Field(Wildcard.NAME, DataType.MARKUP, false, Map.of(), variants, wildcard, "", Shaping.NONE));
        }
        return fields;
    }

    static Set<Integer> unlessAll(BitSet variants, int variantCount) {
        return variants.cardinality() == variantCount
                ? Set.of()
                : variants.stream().boxed().collect(Collectors.toSet());
    }
}
