package dev.espalier.internal.grammar;

import java.util.List;
import java.util.Map;
import javax.xml.namespace.QName;

/**
 * What a grammar says of one variant of a type beyond what rows need, and the graph therefore leaves out.
 *
 * @param name that of the type, or of the plainest base with the same content; empty if it has none
 * @param attributes by name
 * @param texts by the name of a child that holds just a value, or {@code Field.TEXT} for the type's own text
 * @param anyOrder whether its content is an {@code xs:all}
 */
public record TypeNotes(
        String name,
        String description,
        boolean isAbstract,
        Map<QName, Values> attributes,
        Map<QName, Values> texts,
        ContentModel<?> content,
        boolean anyOrder) {

    /**
     * What a simple type allows.
     *
     * @param codes each value with its description, in order, if they are listed
     * @param hasPattern whether the spelling matters
     */
    public record Values(String typeName, Map<String, String> codes, boolean hasPattern) {
        public static final Values ANY = new Values("", Map.of(), false);
    }

    public static final TypeNotes NONE = new TypeNotes("", "", false, Map.of(), Map.of(), ContentModel.empty(), false);

    /** Returns one variant's among the notes of all types, by their keys. */
    public static TypeNotes of(Map<String, List<TypeNotes>> all, String key, int variant) {
        List<TypeNotes> variants = all.getOrDefault(key, List.of());
        return variant < variants.size() ? variants.get(variant) : NONE;
    }
}
