package dev.espalier.internal.binding;

import java.lang.reflect.Constructor;
import java.lang.reflect.Modifier;
import java.lang.reflect.Parameter;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The constructor that makes a class's objects, with the member that each parameter stands for.
 *
 * @param guessed whether parameters of one type were matched with fields by their order, for lack of names
 */
record Creator(Constructor<?> constructor, List<Accessors> parameters, boolean guessed) {

    /** Returns a bean's constructor without parameters, or else the longest whose parameters are all readable fields. */
    static Optional<Creator> of(Class<?> type, Collection<Accessors> members) {
        List<Accessors> fields = members.stream()
                .filter(member -> member.field != null && member.getter != null)
                .sorted(Comparator.comparingInt(member -> member.declared))
                .toList();
        boolean hasSetters = !type.isRecord() && members.stream().anyMatch(Accessors::isSettable);
        return Stream.of(type.getDeclaredConstructors())
                .filter(constructor -> !Modifier.isAbstract(type.getModifiers()) && !constructor.isSynthetic())
                .filter(constructor -> !type.isRecord() || isCanonical(constructor))
                .flatMap(constructor -> match(constructor, fields).stream())
                .max(Comparator.comparing((Creator creator) -> hasSetters && creator.parameters.isEmpty())
                        .thenComparing(creator -> creator.parameters.size()));
    }

    private static boolean isCanonical(Constructor<?> constructor) {
        return List.of(constructor.getParameterTypes())
                .equals(Stream.of(constructor.getDeclaringClass().getRecordComponents())
                        .map(RecordComponent::getType)
                        .toList());
    }

    private static Optional<Creator> match(Constructor<?> constructor, List<Accessors> fields) {
        List<Accessors> matched = new ArrayList<>();
        boolean guessed = false;
        for (Parameter parameter : constructor.getParameters()) {
            List<Accessors> fitting = fields.stream()
                    .filter(field -> !matched.contains(field) && field.goesWith(parameter.getType()))
                    .toList();
            Optional<Accessors> named = fitting.stream()
                    .filter(field -> parameter.isNamePresent() && field.name.equals(parameter.getName()))
                    .findFirst();
            if (fitting.isEmpty()) {
                return Optional.empty();
            }
            guessed |= named.isEmpty()
                    && fitting.size() > 1
                    && !constructor.getDeclaringClass().isRecord();
            matched.add(named.orElse(fitting.get(0)));
        }
        return Optional.of(new Creator(constructor, matched, guessed));
    }
}
