package dev.espalier.codegen;

import com.palantir.javapoet.AnnotationSpec;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A component of a generated record.
 *
 * @param item the class of its value, or of the items of its list
 * @param xml whether its text is XML
 */
record Component(String name, TypeName item, Count count, String path, boolean xml, String description) {
    /** The last component of a record whose element can hold more than its values tell. */
    static Component shape(String name) {
        return new Component(
                name,
                ClassName.get(String.class),
                Count.SHAPE,
                ".",
                false,
                "What the other components cannot tell, such as an unusual order. Pass it on, or leave it out.");
    }

    /** How many values it has. */
    enum Count {
        ONE,
        OPTIONAL,
        SHAPE,
        LIST,
        /** A list in which a nil element is null. */
        LIST_WITH_NULLS;

        boolean isList() {
            return this == LIST || this == LIST_WITH_NULLS;
        }
    }

    static TypeName nullable(TypeName type) {
        return type.annotated(AnnotationSpec.builder(Nullable.class).build());
    }

    TypeName type() {
        return switch (count) {
            case ONE -> item.isBoxedPrimitive() ? item.unbox() : item;
            case OPTIONAL, SHAPE -> nullable(item);
            case LIST -> ParameterizedTypeName.get(ClassName.get(List.class), item);
            case LIST_WITH_NULLS -> ParameterizedTypeName.get(ClassName.get(List.class), nullable(item));
        };
    }

    /** Returns how much of a constructor's room for parameters it takes. */
    int width() {
        return type().equals(TypeName.LONG) || type().equals(TypeName.DOUBLE) ? 2 : 1;
    }
}
