package dev.espalier.internal.binding;

import static java.util.Map.entry;
import static java.util.Objects.requireNonNull;

import dev.espalier.At;
import dev.espalier.ValueType;
import dev.espalier.internal.cells.EnumCodes;
import dev.espalier.internal.text.Messages;
import dev.espalier.rows.OffsetDate;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodType;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.URI;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.ZonedDateTime;
import java.time.temporal.Temporal;
import java.util.Comparator;
import java.util.Currency;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A class whose objects are single values.
 *
 * @param natural the type of cell that suits it, if one does
 * @param fromCell makes an object of what such a cell gives
 * @param toCell gives what is spelt in an object's place
 */
record ValueClass(@Nullable ValueType natural, UnaryOperator<Object> fromCell, UnaryOperator<Object> toCell) {
    static final UnaryOperator<Object> SAME = value -> value;
    private static final List<String> FACTORIES = List.of("parse", "valueOf", "of", "fromString");

    private static final Map<Class<?>, ValueClass> KNOWN = Map.ofEntries(
            known(String.class, ValueType.STRING, SAME),
            known(Object.class, null, SAME),
            known(Temporal.class, null, SAME),
            known(Boolean.class, ValueType.BOOLEAN, SAME),
            known(Integer.class, ValueType.INT, SAME),
            known(Long.class, ValueType.LONG, SAME),
            known(BigInteger.class, ValueType.BIG_INTEGER, SAME),
            known(BigDecimal.class, ValueType.DECIMAL, SAME),
            known(Float.class, ValueType.FLOAT, SAME),
            known(Double.class, ValueType.DOUBLE, SAME),
            known(byte[].class, ValueType.BINARY, SAME),
            known(LocalDate.class, ValueType.DATE, ValueClass::date),
            known(LocalTime.class, ValueType.TIME, cell -> local(cell, LocalTime.class)),
            known(LocalDateTime.class, ValueType.TIMESTAMP, cell -> local(cell, LocalDateTime.class)),
            known(OffsetDate.class, ValueType.DATE, cell -> zoned(cell, OffsetDate.class)),
            known(OffsetTime.class, ValueType.TIME, cell -> zoned(cell, OffsetTime.class)),
            known(OffsetDateTime.class, ValueType.TIMESTAMP, cell -> zoned(cell, OffsetDateTime.class)),
            known(
                    ZonedDateTime.class,
                    ValueType.TIMESTAMP,
                    cell -> zoned(cell, OffsetDateTime.class).toZonedDateTime()),
            known(
                    Instant.class,
                    ValueType.TIMESTAMP,
                    cell -> zoned(cell, OffsetDateTime.class).toInstant()),
            entry(URI.class, parsed(URI::create)),
            entry(Currency.class, parsed(Currency::getInstance)));

    /** Returns whether a class is no record or bean of the user's. */
    static boolean isValue(Class<?> type) {
        return KNOWN.containsKey(type)
                || type.isEnum()
                || type.isArray()
                || isPartOfJava(type)
                || factoryOf(type).isPresent();
    }

    static Optional<ValueClass> of(Class<?> type, ModuleAccess access) {
        if (KNOWN.containsKey(type)) {
            return Optional.of(KNOWN.get(type));
        }
        if (type.isEnum()) {
            return Optional.of(ofEnum(type));
        }
        return factoryOf(type).map(factory -> {
            ValueClass parameter = requireNonNull(KNOWN.get(parameterOf(factory)));
            UnaryOperator<Object> make = calling(factory, access);
            return new ValueClass(
                    parameter.natural,
                    cell -> make.apply(parameter.fromCell.apply(cell)),
                    spellsItself(factory)
                            ? Object::toString
                            : calling(onlyGetter(type).orElseThrow(), access));
        });
    }

    private static boolean isPartOfJava(Class<?> type) {
        return type.getName().matches("javax?\\..*");
    }

    /** Returns the static method that makes an object of one value, provided that the value can be had back. */
    private static Optional<Method> factoryOf(Class<?> type) {
        return Stream.of(type.getDeclaredMethods())
                .filter(method -> FACTORIES.contains(method.getName())
                        && Modifier.isStatic(method.getModifiers())
                        && !Modifier.isPrivate(method.getModifiers())
                        && method.getParameterCount() == 1
                        && method.getReturnType() == type
                        && KNOWN.containsKey(parameterOf(method))
                        && (spellsItself(method) || onlyGetter(type).isPresent())
                        && (isPartOfJava(type) || !hasPaths(type)))
                .min(Comparator.comparing((Method method) -> parameterOf(method) != String.class)
                        .thenComparing(method -> FACTORIES.indexOf(method.getName()))
                        .thenComparing(Method::toString));
    }

    private static boolean hasPaths(Class<?> type) {
        return type.isAnnotationPresent(At.class)
                || Accessors.of(type).values().stream().anyMatch(member -> member.annotation(At.class) != null);
    }

    private static Class<?> parameterOf(Method factory) {
        Class<?> type = factory.getParameterTypes()[0];
        return type == CharSequence.class ? String.class : Property.boxed(type);
    }

    /** Returns whether a factory reads what {@code toString} gives. A class that only wraps its text may mask that. */
    private static boolean spellsItself(Method factory) {
        Class<?> type = factory.getDeclaringClass();
        boolean wrapsText = !isPartOfJava(type)
                && !factory.getName().equals("parse")
                && onlyGetter(type)
                        .filter(getter -> getter instanceof Method method && method.getReturnType() == String.class)
                        .isPresent();
        // The toString that a record gets from the compiler is final.
        return parameterOf(factory) == String.class
                && !wrapsText
                && Stream.of(type.getDeclaredMethods())
                        .anyMatch(method -> method.getName().equals("toString")
                                && method.getParameterCount() == 0
                                && !(type.isRecord() && Modifier.isFinal(method.getModifiers())));
    }

    private static Optional<Member> onlyGetter(Class<?> type) {
        List<Accessors> fields = Accessors.of(type).values().stream()
                .filter(member -> member.field != null)
                .toList();
        return fields.size() == 1 ? Optional.ofNullable(fields.get(0).getter) : Optional.empty();
    }

    private static UnaryOperator<Object> calling(Member member, ModuleAccess access) {
        MethodHandle handle = access.handle(member).asType(MethodType.genericMethodType(1));
        return value -> {
            try {
                return (Object) handle.invokeExact(value);
            } catch (RuntimeException | Error e) {
                throw e;
            } catch (Throwable e) {
                throw new IllegalArgumentException(e.getMessage(), e);
            }
        };
    }

    private static Map.Entry<Class<?>, ValueClass> known(
            Class<?> type, @Nullable ValueType natural, UnaryOperator<Object> fromCell) {
        return entry(type, new ValueClass(natural, fromCell, SAME));
    }

    static ValueClass parsed(Function<String, Object> parser) {
        return new ValueClass(ValueType.STRING, text -> parser.apply((String) text), SAME);
    }

    /** Some programs write every date as a timestamp. */
    private static LocalDate date(Object cell) {
        if (!(cell instanceof LocalDateTime timestamp)) {
            return local(cell, LocalDate.class);
        }
        if (!timestamp.toLocalTime().equals(LocalTime.MIDNIGHT)) {
            throw new IllegalArgumentException("Its time of day would be lost. Use LocalDateTime.");
        }
        return timestamp.toLocalDate();
    }

    private static <T> T local(Object cell, Class<T> type) {
        if (!type.isInstance(cell)) {
            throw new IllegalArgumentException("Its offset would be lost. Use "
                    + cell.getClass().getSimpleName() + ", or Temporal for values with and without one.");
        }
        return type.cast(cell);
    }

    private static <T> T zoned(Object cell, Class<T> type) {
        if (!type.isInstance(cell)) {
            throw new IllegalArgumentException(
                    "It has no offset, and none is guessed. Use a local type, or Temporal for both kinds.");
        }
        return type.cast(cell);
    }

    /** A constant is found by its code, its text or its name, or by any of them whatever the case and separators. */
    private static ValueClass ofEnum(Class<?> type) {
        Map<String, Object> exact = new HashMap<>();
        Map<String, Set<Object>> loose = new HashMap<>();
        List<Enum<?>> constants = Stream.of(type.getEnumConstants())
                .<Enum<?>>map(constant -> (Enum<?>) constant)
                .toList();
        constants.forEach(constant -> exact.put(constant.toString(), constant));
        constants.forEach(constant -> exact.put(constant.name(), constant));
        constants.forEach(constant -> exact.put(EnumCodes.of(constant), constant));
        exact.forEach((text, constant) -> loose.computeIfAbsent(NameChoices.folded(text), unused -> new HashSet<>())
                .add(constant));
        return parsed(text -> {
            Object constant = exact.get(text);
            if (constant != null) {
                return constant;
            }
            String folded = NameChoices.folded(text);
            Set<Object> near = folded.isEmpty() ? Set.of() : loose.getOrDefault(folded, Set.of());
            if (near.size() != 1) {
                throw new IllegalArgumentException("Its constants are "
                        + Messages.list(constants.stream().map(EnumCodes::of).toList()) + ".");
            }
            return near.iterator().next();
        });
    }
}
