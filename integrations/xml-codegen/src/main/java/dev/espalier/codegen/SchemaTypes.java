package dev.espalier.codegen;

import static javax.lang.model.element.Modifier.ABSTRACT;
import static javax.lang.model.element.Modifier.PUBLIC;
import static javax.lang.model.element.Modifier.SEALED;
import static javax.lang.model.element.Modifier.STATIC;

import com.palantir.javapoet.AnnotationSpec;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import dev.espalier.At;
import dev.espalier.Strict;
import dev.espalier.XsiType;
import dev.espalier.schema.HierarchicalSchema;
import dev.espalier.schema.Outline;
import dev.espalier.schema.SourceKind;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.xml.namespace.QName;
import org.jspecify.annotations.NullMarked;

/** Gives each type of a schema its top-level class: a record, or a sealed interface if it has variants or is a choice. */
final class SchemaTypes {
    final PathSteps steps;
    final ValueClasses values;

    private final Outline outline;
    private final String packageName;
    private final boolean isJson;
    private final boolean isInferred;
    private final AnnotationSpec strict;
    private final JavaNames classNames = new JavaNames(List.of());
    private final Map<String, String> nestedNames = new HashMap<>();
    private final Set<Integer> nillable;
    private final Map<Object, ClassName> classes = new HashMap<>();

    /** Classes that have a name and are still to be written, so that cycles and depth need no stack. */
    private final Queue<Supplier<TypeSpec.Builder>> pending = new ArrayDeque<>();

    SchemaTypes(HierarchicalSchema schema, String packageName) {
        this.outline = schema.outline();
        this.isJson = schema.sourceKind() == SourceKind.JSON_SAMPLES;
        this.isInferred = isJson || schema.sourceKind() == SourceKind.XML_SAMPLES;
        AnnotationSpec.Builder strictness = AnnotationSpec.builder(Strict.class);
        this.strict = (schema.isPruned() ? strictness.addMember("skipsDeclared", "true") : strictness).build();
        this.packageName = packageName;
        this.steps = new PathSteps(outline);
        this.values = new ValueClasses(packageName, classNames);
        Stream<Outline.Element> children = outline.types().stream()
                .flatMap(type -> type.variants().stream())
                .flatMap(variant -> variant.children().stream())
                .flatMap(particle -> particle.elements().stream());
        this.nillable = Stream.concat(Stream.of(outline.root()), children)
                .filter(Outline.Element::nillable)
                .map(Outline.Element::type)
                .collect(Collectors.toSet());
    }

    /** Returns all the classes, the root's first. */
    List<TypeSpec> generate() {
        Outline.Element root = outline.root();
        ClassName name = ClassName.get(
                packageName, classNames.claim(JavaNames.ofClass(root.name().getLocalPart())));
        Stream.of("String", "Object", "Record", "List", "Builder", "Part2", "Part3")
                .forEach(classNames::claim);
        TypeSpec.Builder first;
        if (root.value() == null && hasOneContent(outline.types().get(root.type()))) {
            classes.put(root.type(), name);
            first = record(name, root.type(), root.description());
        } else {
            first = new RecordShape(this, name).wrapping(root).withShape(true).toRecord(root.description());
        }
        List<TypeSpec> others = new ArrayList<>();
        while (!pending.isEmpty()) {
            others.add(pending.remove()
                    .get()
                    .addAnnotation(NullMarked.class)
                    .addAnnotation(strict)
                    .build());
        }
        AnnotationSpec.Builder at =
                AnnotationSpec.builder(At.class).addMember("value", "$S", "/" + steps.ofElement(root.name()));
        steps.bindings().forEach(binding -> at.addMember("namespaces", "$S", binding));
        return Stream.of(
                        List.of(first.addAnnotation(NullMarked.class)
                                .addAnnotation(strict)
                                .addAnnotation(at.build())
                                .build()),
                        others,
                        values.enums())
                .flatMap(List::stream)
                .toList();
    }

    /** Returns a name for an interface inside a record. In the record's header it would hide a top-level class. */
    String nestedName(String wanted) {
        return nestedNames.computeIfAbsent(wanted, unused -> classNames.claim(wanted, wanted + "Choice"));
    }

    /** Returns whether documents are JSON, whose members have no order. */
    boolean isJson() {
        return isJson;
    }

    boolean isInferred() {
        return isInferred;
    }

    private static boolean hasOneContent(Outline.Type type) {
        return type.variants().size() == 1 && type.variants().get(0).xsiType() == null;
    }

    /** Returns the class of an element's value or type, given the name of the record that it is in. */
    TypeName classOf(Outline.Element element, String owner) {
        String own = element.name().equals(Outline.ANY)
                ? "Entry"
                : JavaNames.ofClass(element.name().getLocalPart());
        if (element.value() != null) {
            return values.of(element.value(), own, owner);
        }
        int index = element.type();
        Outline.Type type = outline.types().get(index);
        // Types of one name that hold the same value and attributes are one class.
        boolean isLeaf = !type.name().isEmpty()
                && type.variants().stream()
                        .allMatch(variant -> variant.children().isEmpty());
        Object key = isLeaf && index != outline.root().type() ? List.of(type, nillable.contains(index)) : index;
        return classes.computeIfAbsent(key, unused -> {
            String wanted = type.name().isEmpty() ? own : JavaNames.ofType(type.name());
            String full = type.name().isEmpty() ? JavaNames.ofClass(owner + own) : JavaNames.ofClass(type.name());
            ClassName name =
                    ClassName.get(packageName, classNames.claim(wanted, full, JavaNames.ofClass(owner + wanted)));
            pending.add(() -> classFor(name, index, type.name().isEmpty() ? element.description() : ""));
            return name;
        });
    }

    private TypeSpec.Builder classFor(ClassName name, int index, String ofElement) {
        Outline.Type type = outline.types().get(index);
        if (!hasOneContent(type) && !type.variants().isEmpty()) {
            return variants(name, index);
        }
        Outline.Variant only = type.variants().stream().findFirst().orElse(null);
        if (only != null && isJustAChoice(only) && !nillable.contains(index)) {
            return RecordShape.choice(this, name, only.children().get(0).elements(), false)
                    .addJavadoc(Javadoc.of(type.description().isEmpty() ? ofElement : type.description()));
        }
        return record(name, index, ofElement);
    }

    private static boolean isJustAChoice(Outline.Variant variant) {
        return variant.attributes().isEmpty()
                && variant.text() == null
                && !variant.open()
                && variant.children().size() == 1
                && variant.children().get(0).elements().size() > 1
                && variant.children().get(0).required()
                && !variant.children().get(0).repeats();
    }

    private TypeSpec.Builder record(ClassName name, int index, String ofElement) {
        Outline.Type type = outline.types().get(index);
        RecordShape shape = new RecordShape(this, name);
        type.variants().forEach(variant -> shape.holding(variant, nillable.contains(index)));
        // A root may have xsi:schemaLocation.
        return shape.withShape(index == outline.root().type())
                .toRecord(type.description().isEmpty() ? ofElement : type.description());
    }

    private TypeSpec.Builder variants(ClassName name, int index) {
        Outline.Type type = outline.types().get(index);
        TypeSpec.Builder sealed =
                TypeSpec.interfaceBuilder(name).addModifiers(PUBLIC, SEALED).addJavadoc(Javadoc.of(type.description()));
        JavaNames nested = new JavaNames(name.simpleNames());
        List<Component> common = null;
        for (Outline.Variant variant : type.variants()) {
            QName xsiType = variant.xsiType();
            ClassName own =
                    name.nestedClass(nested.claim(xsiType == null ? "Base" : JavaNames.ofType(xsiType.getLocalPart())));
            RecordShape shape = new RecordShape(this, own).holding(variant, nillable.contains(index));
            sealed.addType(shape.toRecord(variant.description())
                    .addSuperinterface(name)
                    .addModifiers(STATIC)
                    .addAnnotation(AnnotationSpec.builder(XsiType.class)
                            .addMember("value", "$S", xsiType == null ? "" : spelling(xsiType, type))
                            .build())
                    .build());
            List<Component> has = RecordSource.ownOf(shape.components());
            common = (common == null ? has : common)
                    .stream()
                            .filter(one -> has.stream()
                                    .anyMatch(other -> other.name().equals(one.name())
                                            && other.type().equals(one.type())))
                            .toList();
        }
        for (Component component : common == null ? List.<Component>of() : common) {
            sealed.addMethod(MethodSpec.methodBuilder(component.name())
                    .addJavadoc(Javadoc.of(component.description()))
                    .addModifiers(PUBLIC, ABSTRACT)
                    .returns(component.type())
                    .build());
        }
        return sealed;
    }

    /** A type needs its prefix only where another has the same local name. */
    private String spelling(QName xsiType, Outline.Type type) {
        boolean clashes = type.variants().stream()
                .map(Outline.Variant::xsiType)
                .anyMatch(other -> other != null
                        && !other.equals(xsiType)
                        && other.getLocalPart().equals(xsiType.getLocalPart()));
        return clashes
                ? steps.prefixOf(xsiType.getNamespaceURI()) + ":" + xsiType.getLocalPart()
                : xsiType.getLocalPart();
    }
}
