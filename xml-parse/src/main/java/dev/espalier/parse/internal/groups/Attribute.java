package dev.espalier.parse.internal.groups;

import dev.espalier.DataType;
import dev.espalier.internal.graph.Field;
import org.jspecify.annotations.Nullable;

/** An attribute that a {@link State} knows. */
final class Attribute extends Member {
    final int column;
    final boolean isQualifiedName;
    final boolean isRequired;
    final @Nullable String defaultValue;

    Attribute(Field field, String label, int column, int variant, @Nullable String excludedPath) {
        super(field.name(), label, excludedPath);
        this.column = column;
        this.isRequired = field.required() && excludedPath == null;
        this.isQualifiedName = field.type().form() == DataType.Form.QNAME;
        this.defaultValue = excludedPath == null ? field.defaults().get(variant) : null;
    }
}
