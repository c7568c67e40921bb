package dev.espalier.parse.internal.groups;

import dev.espalier.DataType;
import dev.espalier.ValueType;
import dev.espalier.internal.graph.Field;
import dev.espalier.internal.graph.Wildcard;
import dev.espalier.internal.text.Chars;
import dev.espalier.parse.internal.run.KnownName;
import org.jspecify.annotations.Nullable;

/** An attribute that a {@link ElementState} knows. */
final class KnownAttribute extends KnownName {
    /** The absolute path under which it is counted if the schema excludes it, or else null. */
    final @Nullable String excludedPath;

    final int column;

    /** The attributes that it takes, if it stands for many. */
    final @Nullable Wildcard wildcard;
    /** Whether it has a column in which any text at all is a value, with nothing more to note. */
    final boolean isPlainText;

    /** 1 if it must occur, and else 0. */
    final int required;

    final @Nullable Chars defaultValue;
    /** Whether the default is text that needs no look, so that each of its many uses is just a copy. */
    final boolean hasPlainDefault;

    KnownAttribute(Field field, String label, int column, int variant, @Nullable String excludedPath) {
        super(field.name(), label);
        this.excludedPath = excludedPath;
        this.column = column;
        this.required = field.required() && excludedPath == null ? 1 : 0;
        this.wildcard = field.wildcard();
        this.isPlainText = excludedPath == null && ElementState.isPlainText(field.type());
        String byDefault = excludedPath == null ? field.defaults().get(variant) : null;
        this.defaultValue = byDefault == null ? null : new Chars().set(byDefault);
        DataType type = field.type();
        this.hasPlainDefault = byDefault != null
                && type.valueType() == ValueType.STRING
                && type.format() == null
                && type.whiteSpace().normalize(byDefault).equals(byDefault);
    }
}
