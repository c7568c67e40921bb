package dev.espalier.cli.options;

import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import picocli.CommandLine;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.TypeConversionException;

/** Reads an enum constant as options spell it: {@code per-path} for {@code PER_PATH}. */
public final class Hyphenated<E> implements ITypeConverter<E> {
    private final Map<String, E> constants = new LinkedHashMap<>();

    public Hyphenated(Class<E> type) {
        for (E constant : type.getEnumConstants()) {
            constants.put(spell(((Enum<?>) constant).name()), constant);
        }
    }

    /** Makes a command and its subcommands read all their enums this way. */
    public static void registerIn(CommandLine command) {
        for (OptionSpec option : command.getCommandSpec().options()) {
            if (option.type().isEnum()) {
                register(command, option.type());
            }
        }
        command.getSubcommands().values().forEach(Hyphenated::registerIn);
    }

    private static <E> void register(CommandLine command, Class<E> type) {
        command.registerConverter(type, new Hyphenated<>(type));
    }

    public Set<String> spellings() {
        return constants.keySet();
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
