package dev.espalier.cli;

import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads a count or a limit, so that a wrong one is bad usage. */
final class Positive implements ITypeConverter<Integer> {
    private static final int LARGEST = 1 << 30;

    @Override
    public Integer convert(String value) {
        if (!value.matches("0*[1-9]\\d{0,9}") || Long.parseLong(value) > LARGEST) {
            throw new TypeConversionException("'" + value + "' is not a whole number from 1 to " + LARGEST);
        }
        return Integer.valueOf(value);
    }
}
