package dev.espalier.internal.xsd;

import com.sun.xml.xsom.XSType;
import dev.espalier.DataType;
import dev.espalier.internal.grammar.ContentModel;
import dev.espalier.internal.grammar.ContentModel.Use;
import dev.espalier.internal.graph.Occurs;
import dev.espalier.internal.graph.Wildcard;
import dev.espalier.internal.xsd.TypeDefinitions.Attribute;
import dev.espalier.internal.xsd.TypeDefinitions.Definition;
import dev.espalier.internal.xsd.TypeDefinitions.Element;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import javax.xml.namespace.QName;
import org.jspecify.annotations.Nullable;

/** The children of a type's variants, with one entry for those that agree, and each variant's in its own order. */
final class ChildUnion {
    /** A child that one or more variants have. */
    static final class Entry {
        final QName name;
        final @Nullable Element element;
        final int firstVariant;
        final BitSet variants = new BitSet();
        /** The type of an element that holds only a value. */
        @Nullable
        DataType value;

        @Nullable
        Wildcard wildcard;

        Occurs occurs;
        boolean nillable;

        private Entry(Use<Element> use, @Nullable DataType value, Occurs occurs, int variant) {
            this.name = use.name();
            this.element = use.element();
            this.value = value;
            this.occurs = occurs;
            this.firstVariant = variant;
        }
    }

    private final TypeDefinitions definitions;
    private final Function<XSType, Optional<DataType>> valueOf;
    private final Map<Object, Integer> bands = new HashMap<>();
    private List<Entry> entries = List.of();

    ChildUnion(TypeDefinitions definitions, Function<XSType, Optional<DataType>> valueOf) {
        this.definitions = definitions;
        this.valueOf = valueOf;
    }

    List<Entry> entries() {
        return entries;
    }

    /** Adds the children of a variant that derives from the variant {@code base}. */
    void add(ContentModel<Element> content, int variant, int base) {
        List<Entry> merged = new ArrayList<>();
        List<Entry> added = new ArrayList<>();
        int next = 0;
        for (Use<Element> use : content.uses()) {
            Element element = use.element();
            DataType value =
                    element == null ? null : valueOf.apply(element.type()).orElse(null);
            int match = next;
            while (match < entries.size() && !takes(entries.get(match), use, value, base)) {
                match++;
            }
            Entry entry;
            if (match < entries.size()) {
                entry = entries.get(match);
                merged.addAll(entries.subList(next, match));
                merged.addAll(added);
                merged.add(entry);
                added.clear();
                next = match + 1;
            } else {
                entry = new Entry(use, value, use.occurs(bands), variant);
                added.add(entry);
            }
            widen(entry, use, value);
            entry.variants.set(variant);
        }
        merged.addAll(entries.subList(next, entries.size()));
        merged.addAll(added);
        entries = merged;
    }

    private void widen(Entry entry, Use<Element> use, @Nullable DataType value) {
        Occurs was = entry.occurs;
        if (was.band() != 0 && use.band() != null) {
            bands.putIfAbsent(use.band(), was.band());
        }
        int band = was.band() != 0 ? was.band() : use.occurs(bands).band();
        entry.occurs = new Occurs(Math.min(was.min(), use.min()), Math.max(was.max(), use.max()), band);
        entry.wildcard = Wildcard.union(entry.wildcard, use.wildcard());
        entry.nillable |= use.element() != null && use.element().declaration().isNillable();
        if (entry.value != null && value != null && !entry.variants.isEmpty()) {
            entry.value = SimpleTypes.widen(entry.value, value).orElse(entry.value);
        }
    }

    private boolean takes(Entry entry, Use<Element> use, @Nullable DataType value, int base) {
        Element known = entry.element;
        Element element = use.element();
        if (!entry.name.equals(use.name())) {
            return false;
        }
        if (known == null || element == null) {
            return true;
        }
        if (!Objects.equals(known.defaultValue(), element.defaultValue())) {
            return false;
        }
        if (entry.value != null && value != null) {
            return entry.variants.get(base)
                    || SimpleTypes.widen(entry.value, value).isPresent();
        }
        return narrows(element.type(), known.type(), new HashSet<>());
    }

    /** Returns whether elements of one type lose nothing, and gain no wrong default, when read as another. */
    private boolean narrows(XSType narrow, XSType wide, Set<List<XSType>> assumed) {
        if (narrow.equals(wide) || !assumed.add(List.of(narrow, wide))) {
            return true;
        }
        for (XSType type = narrow; !type.equals(wide); type = type.getBaseType()) {
            if (type.isSimpleType()
                    || type.getDerivationMethod() != XSType.RESTRICTION
                    || type.getBaseType().equals(type)) {
                return false;
            }
        }
        return declaresAll(definitions.of(wide), definitions.of(narrow), assumed);
    }

    private boolean declaresAll(Definition wide, Definition narrow, Set<List<XSType>> assumed) {
        for (Map.Entry<QName, Attribute> attribute : narrow.attributes().entrySet()) {
            Attribute same = wide.attributes().get(attribute.getKey());
            if (same == null
                    || !Objects.equals(same.defaultValue(), attribute.getValue().defaultValue())) {
                return false;
            }
        }
        Map<QName, Use<Element>> children = new HashMap<>();
        wide.content().uses().forEach(use -> children.put(use.name(), use));
        for (Use<Element> use : narrow.content().uses()) {
            Use<Element> same = children.get(use.name());
            if (same == null
                    || (use.element() != null
                            && same.element() != null
                            && !narrows(use.element(), same.element(), assumed))) {
                return false;
            }
        }
        return narrow.mixed() || !wide.mixed();
    }

    private boolean narrows(Element narrow, Element wide, Set<List<XSType>> assumed) {
        return Objects.equals(narrow.defaultValue(), wide.defaultValue())
                && ((narrow.type().isSimpleType() && wide.type().isSimpleType())
                        || narrows(narrow.type(), wide.type(), assumed));
    }
}
