package dev.espalier.internal.binding;

import dev.espalier.At;
import dev.espalier.SchemaException;
import dev.espalier.Strict;
import dev.espalier.internal.text.Messages;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodType;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a user's record or bean has. Immutable. */
public final class ClassModel {
    private static final ClassValue<ClassModel> MODELS = new ClassValue<>() {
        @Override
        protected ClassModel computeValue(Class<?> type) {
            return new ClassModel(type);
        }
    };

    private final Class<?> type;
    private final Map<String, Accessors> byName;
    private final List<String> readableNames;

    // Found on demand, since a class whose getters only serve as columns may have members of any type.
    private volatile @Nullable List<Property> properties;

    private ClassModel(Class<?> type) {
        this.type = type;
        this.byName = Accessors.of(type);
        this.readableNames = byName.values().stream()
                .filter(member -> member.getter != null)
                .map(member -> member.name)
                .toList();
    }

    public static ClassModel of(Class<?> type) {
        return MODELS.get(type);
    }

    public Class<?> type() {
        return type;
    }

    /** Returns the path that the class's annotation gives its elements. */
    public Optional<String> path() {
        return Optional.ofNullable(type.getAnnotation(At.class)).map(At::value);
    }

    /** Returns the annotation of the class, or of the nearest one around it. */
    public Optional<Strict> strict() {
        return strictnessOf(type);
    }

    static Optional<Strict> strictnessOf(Class<?> type) {
        return Stream.<Class<?>>iterate(type, Objects::nonNull, Class::getEnclosingClass)
                .map(each -> each.getAnnotation(Strict.class))
                .filter(Objects::nonNull)
                .findFirst();
    }

    /** Returns the prefixes that the class's annotation binds. */
    public Map<String, String> namespaces() {
        At at = type.getAnnotation(At.class);
        Map<String, String> namespaces = new HashMap<>();
        for (String binding : at == null ? new String[0] : at.namespaces()) {
            String[] parts = binding.split("=", 2);
            if (parts.length < 2) {
                throw new SchemaException(type.getSimpleName() + ": write a namespace as prefix=namespace, not as "
                        + Messages.quote(binding));
            }
            namespaces.put(parts[0].strip(), parts[1].strip());
        }
        return namespaces;
    }

    /**
     * Returns the members that are kept in documents: what the constructor takes, in its order, and then by name what a
     * bean lets others set or add to. What a getter computes is not among them.
     *
     * @throws SchemaException if there are none, or one is of a type that cannot be bound
     */
    public List<Property> properties() {
        List<Property> known = properties;
        if (known == null) {
            boolean anyHidden = byName.values().stream().anyMatch(Accessors::isHiddenCollection);
            Optional<Creator> creator = creator();
            Stream<Accessors> rest = byName.values().stream()
                    .filter(member -> !type.isRecord() && (member.isSettable() || member.isLiveCollection(anyHidden)));
            List<Accessors> first = creator.map(Creator::parameters).orElse(List.of());
            known = Stream.concat(first.stream(), rest)
                    .distinct()
                    .filter(member -> !member.isIgnored())
                    .map(member -> new Property(type, member))
                    .toList();
            if (known.isEmpty() && !type.isRecord()) {
                throw new SchemaException(
                        type.getName()
                                + " has nothing to bind. Use a record, or a class with setters, public fields, or a constructor and getters.");
            }
            properties = known;
        }
        return known;
    }

    Optional<Creator> creator() {
        return Creator.of(type, byName.values());
    }

    /** Returns the names of all that can be read, as the columns of a row: properties, and what getters compute. */
    public List<String> readableNames() {
        return readableNames;
    }

    /** Returns a handle from {@code Object} to {@code Object}, if the name is {@linkplain #readableNames readable}. */
    public Optional<MethodHandle> getter(String name, ModuleAccess access) {
        return Optional.ofNullable(byName.get(name))
                .map(member -> member.getter)
                .map(getter -> access.handle(getter).asType(MethodType.genericMethodType(1)));
    }
}
