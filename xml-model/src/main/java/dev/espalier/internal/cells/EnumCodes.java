package dev.espalier.internal.cells;

import dev.espalier.Code;
import java.lang.reflect.Field;
import java.util.Arrays;

/** The texts that stand for enum constants: their {@link Code}s, or else their names. Never a display label. */
public final class EnumCodes {
    private static final ClassValue<String[]> CODES = new ClassValue<>() {
        @Override
        protected String[] computeValue(Class<?> type) {
            return Arrays.stream(type.getEnumConstants())
                    .map(constant -> find((Enum<?>) constant))
                    .toArray(String[]::new);
        }
    };

    private EnumCodes() {}

    @SuppressWarnings("EnumOrdinal") // The codes are in that order.
    public static String of(Enum<?> constant) {
        return CODES.get(constant.getDeclaringClass())[constant.ordinal()];
    }

    private static String find(Enum<?> constant) {
        try {
            Field field = constant.getDeclaringClass().getField(constant.name());
            Code code = field.getAnnotation(Code.class);
            return code == null ? constant.name() : code.value();
        } catch (NoSuchFieldException e) {
            throw new LinkageError(constant.name(), e);
        }
    }
}
