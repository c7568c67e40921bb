package dev.espalier.cli;

import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads an enum constant as options spell it: {@code per-path} for {@code PER_PATH}. */
abstract class Hyphenated<E extends Enum<E>> implements ITypeConverter<E> {
    private final Map<String, E> constants = new LinkedHashMap<>();

    Hyphenated(Class<E> type) {
        for (E constant : type.getEnumConstants()) {
            constants.put(spell(constant.name()), constant);
        }
    }

    private static String spell(String name) {
        return name.toLowerCase(Locale.ROOT).replace('_', '-');
    }

    @Override
    public E convert(String value) {
        E constant = constants.get(spell(value));
        if (constant == null) {
            throw new TypeConversionException("expected one of " + constants.keySet() + " but was '" + value + "'");
        }
        return constant;
    }
}
