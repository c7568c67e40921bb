package dev.espalier.codegen;

import static javax.lang.model.element.Modifier.FINAL;
import static javax.lang.model.element.Modifier.PRIVATE;
import static javax.lang.model.element.Modifier.PUBLIC;
import static javax.lang.model.element.Modifier.STATIC;

import com.palantir.javapoet.AnnotationSpec;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterSpec;
import com.palantir.javapoet.TypeSpec;
import dev.espalier.At;
import dev.espalier.codegen.Component.Count;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Writes a record with its checks and, if it has many components, its builder. */
final class RecordSource {
    /** From this many components on, a call of the constructor is hard to read. */
    private static final int MANY = 5;

    /** The JVM has room for 254 parameters, and a method handle for a few less. */
    private static final int WIDEST = 240;

    private RecordSource() {}

    /**
     * Returns a record. Components that do not fit go into a nested one, which shares its element.
     *
     * @param nested gives the names of the classes in it
     */
    static TypeSpec.Builder of(ClassName name, String description, List<Component> all, JavaNames nested) {
        TypeSpec.Builder record = TypeSpec.recordBuilder(name).addModifiers(PUBLIC);
        List<List<Component>> parts = split(all);
        List<Component> own = new ArrayList<>(parts.get(0));
        JavaNames members = new JavaNames(all.stream().map(Component::name).toList());
        for (int i = 1; i < parts.size(); i++) {
            ClassName part = name.nestedClass(nested.claim("Part" + (i + 1)));
            String more = "More components, for which one record has no room.";
            record.addType(of(part, more, parts.get(i), new JavaNames(part.simpleNames()))
                    .build());
            own.add(new Component(members.claim("part" + (i + 1)), part, Count.ONE, ".", false, more));
        }
        record.addJavadoc(javadoc(description, own)).recordConstructor(constructor(own));
        List<Component> values =
                own.stream().filter(each -> each.count() != Count.SHAPE).toList();
        if (values.size() < own.size()) {
            record.addMethod(withoutShape(values, own));
        }
        if (values.size() >= MANY) {
            addBuilder(record, name, name.nestedClass(nested.claim("Builder")), own);
        }
        return record;
    }

    /** Returns the components that a record has itself, and not in a part. */
    static List<Component> ownOf(List<Component> all) {
        return split(all).get(0);
    }

    private static List<List<Component>> split(List<Component> all) {
        List<List<Component>> parts = new ArrayList<>(List.of(new ArrayList<>()));
        int total = all.stream().mapToInt(Component::width).sum();
        // The first part also has a component for each of the others.
        int room = total <= WIDEST ? WIDEST : WIDEST - 1 - total / (WIDEST - 1);
        for (Component component : all) {
            if (component.width() > room) {
                parts.add(new ArrayList<>());
                room = WIDEST;
            }
            parts.get(parts.size() - 1).add(component);
            room -= component.width();
        }
        return parts;
    }

    private static CodeBlock javadoc(String description, List<Component> components) {
        CodeBlock.Builder tags = CodeBlock.builder();
        components.stream()
                .filter(component -> !component.description().isBlank())
                .forEach(component -> tags.add("@param $L $L", component.name(), Javadoc.of(component.description())));
        CodeBlock.Builder all = Javadoc.of(description).toBuilder();
        return (all.isEmpty() || tags.isEmpty() ? all : all.add("\n"))
                .add(tags.build())
                .build();
    }

    private static MethodSpec constructor(List<Component> components) {
        MethodSpec.Builder constructor = MethodSpec.compactConstructorBuilder().addModifiers(PUBLIC);
        for (Component component : components) {
            AnnotationSpec.Builder at = AnnotationSpec.builder(At.class).addMember("value", "$S", component.path());
            if (component.xml()) {
                at.addMember("xml", "true");
            } else if (component.count() == Count.SHAPE) {
                at.addMember("shape", "true");
            }
            constructor.addParameter(ParameterSpec.builder(component.type(), component.name())
                    .addAnnotation(at.build())
                    .build());
            if (component.count() == Count.LIST) {
                constructor.addStatement("$1L = $2T.copyOf($1L)", component.name(), List.class);
            } else if (component.count() == Count.LIST_WITH_NULLS) {
                constructor.addStatement("$1L = $1L.stream().toList()", component.name());
            } else if (component.count() == Count.ONE && !component.type().isPrimitive()) {
                constructor.addStatement(
                        "$T.requireNonNull($L, $S)", Objects.class, component.name(), required(component));
            }
        }
        return constructor.build();
    }

    private static MethodSpec withoutShape(List<Component> values, List<Component> all) {
        MethodSpec.Builder constructor = MethodSpec.constructorBuilder()
                .addJavadoc("Makes a record that is written as the schema usually has it.\n")
                .addModifiers(PUBLIC);
        values.forEach(value -> constructor.addParameter(value.type(), value.name()));
        CodeBlock arguments = all.stream()
                .map(each -> CodeBlock.of("$L", each.count() == Count.SHAPE ? "null" : each.name()))
                .collect(CodeBlock.joining(",$W"));
        return constructor.addStatement("this($L)", arguments).build();
    }

    private static String required(Component component) {
        return component.name() + " is required";
    }

    private static void addBuilder(TypeSpec.Builder record, ClassName name, ClassName own, List<Component> components) {
        TypeSpec.Builder builder = TypeSpec.classBuilder(own)
                .addModifiers(PUBLIC, STATIC, FINAL)
                .addJavadoc("Collects the components of a {@link $T}.\n", name)
                .addMethod(MethodSpec.constructorBuilder().addModifiers(PRIVATE).build());
        MethodSpec.Builder toBuilder = MethodSpec.methodBuilder("toBuilder")
                .addJavadoc("Returns a builder that starts with these components.\n")
                .addModifiers(PUBLIC)
                .returns(own)
                .addStatement("$1T builder = new $1T()", own);
        List<CodeBlock> arguments = new ArrayList<>();
        for (Component component : components) {
            String member = component.name();
            builder.addField(
                    component.count().isList()
                            ? FieldSpec.builder(component.type(), member, PRIVATE)
                                    .initializer("$T.of()", List.class)
                                    .build()
                            : FieldSpec.builder(Component.nullable(component.item()), member, PRIVATE)
                                    .build());
            builder.addMethod(MethodSpec.methodBuilder(member)
                    .addJavadoc(Javadoc.of(component.description()))
                    .addModifiers(PUBLIC)
                    .returns(own)
                    .addParameter(component.type(), member)
                    .addStatement("this.$1L = $1L", member)
                    .addStatement("return this")
                    .build());
            toBuilder.addStatement("builder.$1L = $1L", member);
            arguments.add(
                    component.count() == Count.ONE
                            ? CodeBlock.of("$T.requireNonNull($L, $S)", Objects.class, member, required(component))
                            : CodeBlock.of("$L", member));
        }
        builder.addMethod(MethodSpec.methodBuilder("build")
                .addJavadoc("Returns the record, or throws a {@link NullPointerException} that names what it lacks.\n")
                .addModifiers(PUBLIC)
                .returns(name)
                .addStatement("return new $T(\n$L)", name, CodeBlock.join(arguments, ",\n"))
                .build());
        record.addMethod(MethodSpec.methodBuilder("builder")
                        .addJavadoc("Returns a builder with nothing set.\n")
                        .addModifiers(PUBLIC, STATIC)
                        .returns(own)
                        .addStatement("return new $T()", own)
                        .build())
                .addMethod(toBuilder.addStatement("return builder").build())
                .addType(builder.build());
    }
}
