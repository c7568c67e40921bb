package dev.espalier.codegen;

import static javax.lang.model.element.Modifier.PUBLIC;
import static javax.lang.model.element.Modifier.SEALED;
import static javax.lang.model.element.Modifier.STATIC;

import com.palantir.javapoet.AnnotationSpec;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import dev.espalier.At;
import dev.espalier.codegen.Component.Count;
import dev.espalier.schema.Outline;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** Gathers the components of one record, and the sealed interfaces of the choices among them. */
final class RecordShape {
    private static final TypeName BOOLEAN = ClassName.get(Boolean.class);
    private static final String IS_NIL = "Whether the element says xsi:nil.";

    /** A choice among more elements is not named after them all. */
    private static final int MOST_NAMED = 3;

    private final SchemaTypes types;
    private final ClassName name;
    private final JavaNames memberNames = new JavaNames(List.of());
    private final JavaNames nestedNames;
    private final List<Component> components = new ArrayList<>();
    private final List<TypeSpec> choices = new ArrayList<>();

    RecordShape(SchemaTypes types, ClassName name) {
        this.types = types;
        this.name = name;
        this.nestedNames = new JavaNames(name.simpleNames());
    }

    List<Component> components() {
        return components;
    }

    TypeSpec.Builder toRecord(String description) {
        return RecordSource.of(name, description, components, nestedNames).addTypes(choices);
    }

    /** Adds what the elements of a type hold. If they can be nil, none of their content is certain. */
    RecordShape holding(Outline.Variant variant, boolean nillable) {
        Outline.Value text = variant.text();
        if (text != null && !variant.children().isEmpty() && types.isJson()) {
            add("text", valueClass(text, "text"), Count.OPTIONAL, "text()", false, "");
            variant.children().forEach(particle -> addParticle(particle, nillable));
        } else if (text != null && !variant.children().isEmpty()) {
            List<Outline.Element> all = variant.children().stream()
                    .flatMap(particle -> particle.elements().stream())
                    .toList();
            addChoice("content", "Content", all, Count.LIST, true);
        } else if (text != null) {
            boolean xml = ValueClasses.isXml(text);
            add(
                    xml ? "content" : "value",
                    valueClass(text, "value"),
                    nillable || ValueClasses.mayBeBlank(text) ? Count.OPTIONAL : Count.ONE,
                    ".",
                    xml,
                    "");
        } else {
            variant.children().forEach(particle -> addParticle(particle, nillable));
        }
        variant.attributes().forEach(this::addAttribute);
        if (nillable) {
            add("nil", BOOLEAN, Count.OPTIONAL, "@xsi:nil", false, IS_NIL);
        }
        // Without a grammar, or in xs:anyType, anything may be nil or name a type.
        return withShape(variant.open() || types.isInferred() || (text != null && ValueClasses.isXml(text)));
    }

    /** Adds the component for the shape, if it is needed and not there yet. */
    RecordShape withShape(boolean needed) {
        if (needed && components.stream().noneMatch(each -> each.count() == Count.SHAPE)) {
            components.add(Component.shape(memberNames.claim("shape", "xmlShape")));
        }
        return this;
    }

    /** Adds the one component of a record that stands for just one element. */
    RecordShape wrapping(Outline.Element element) {
        Outline.Value value = element.value();
        boolean xml = value != null && ValueClasses.isXml(value);
        boolean nillable = value != null && element.nillable();
        Count count = nillable || (value != null && ValueClasses.mayBeBlank(value)) ? Count.OPTIONAL : Count.ONE;
        add(
                xml ? "xml" : "value",
                types.classOf(element, name.topLevelClassName().simpleName()),
                count,
                ".",
                xml,
                "");
        if (nillable) {
            add("nil", BOOLEAN, Count.OPTIONAL, "@xsi:nil", false, IS_NIL);
        }
        return this;
    }

    private TypeName valueClass(Outline.Value value, String member) {
        return types.values.of(value, member.equals("value") ? name.simpleName() + "Value" : member, name.simpleName());
    }

    private void addAttribute(Outline.Attribute attribute) {
        boolean any = attribute.name().equals(Outline.ANY);
        String local = any ? "otherAttributes" : attribute.name().getLocalPart();
        String member = JavaNames.ofMember(local);
        components.add(new Component(
                memberNames.claim(member, member + "Attribute"),
                valueClass(attribute.value(), local),
                attribute.required() ? Count.ONE : Count.OPTIONAL,
                types.steps.ofAttribute(attribute.name()),
                any,
                attribute.description()));
    }

    private void addParticle(Outline.Particle particle, boolean inNillable) {
        List<Outline.Element> elements = particle.elements();
        Count count = particle.repeats() ? Count.LIST : particle.required() && !inNillable ? Count.ONE : Count.OPTIONAL;
        if (elements.size() == 1 || types.isJson()) {
            elements.forEach(element -> addElement(element, count));
            return;
        }
        String joined = elements.size() > MOST_NAMED
                ? "Choice"
                : JavaNames.ofClass(
                        elements.stream().map(RecordShape::classNameOf).collect(Collectors.joining("Or")));
        addChoice(
                count.isList() ? JavaNames.ofList(joined) : JavaNames.ofMember(joined), joined, elements, count, false);
    }

    private void addElement(Outline.Element element, Count usual) {
        Outline.Value value = element.value();
        boolean nillable = value != null && element.nillable();
        Count count = !nillable && (value == null || !ValueClasses.mayBeBlank(value))
                ? usual
                : usual.isList() ? Count.LIST_WITH_NULLS : Count.OPTIONAL;
        String local = classNameOf(element);
        String member = count.isList() ? JavaNames.ofList(local) : JavaNames.ofMember(local);
        String path = types.steps.ofElement(element.name());
        boolean xml = value != null && ValueClasses.isXml(value);
        add(member, types.classOf(element, name.simpleName()), count, path, xml, element.description());
        if (nillable && usual == Count.OPTIONAL) {
            // Null alone could not tell a nil element from a missing one.
            add(member + "Nil", BOOLEAN, Count.OPTIONAL, path + "/@xsi:nil", false, IS_NIL);
        }
    }

    private static String classNameOf(Outline.Element element) {
        return element.name().equals(Outline.ANY)
                ? "Other"
                : JavaNames.ofClass(element.name().getLocalPart());
    }

    private void addChoice(String member, String type, List<Outline.Element> elements, Count count, boolean mixed) {
        ClassName choice = name.nestedClass(nestedNames.claim(types.nestedName(type)));
        choices.add(choice(types, choice, elements, mixed).build());
        add(member, choice, count, ".", false, "");
    }

    /** Returns a sealed interface with a record for each of some elements, and in mixed content one for text. */
    static TypeSpec.Builder choice(SchemaTypes types, ClassName name, List<Outline.Element> elements, boolean mixed) {
        TypeSpec.Builder sealed = TypeSpec.interfaceBuilder(name).addModifiers(PUBLIC, SEALED);
        JavaNames nested = new JavaNames(name.simpleNames());
        if (mixed) {
            RecordShape text = new RecordShape(types, name.nestedClass(nested.claim("Text")));
            text.add("value", ClassName.get(String.class), Count.ONE, ".", false, "");
            sealed.addType(text.toAlternative(name, "text()", "Text between elements."));
        }
        for (Outline.Element element : elements) {
            String own = classNameOf(element);
            sealed.addType(new RecordShape(types, name.nestedClass(nested.claim(own, own + "Element")))
                    .wrapping(element)
                    .toAlternative(name, types.steps.ofElement(element.name()), element.description()));
        }
        return sealed;
    }

    private TypeSpec toAlternative(ClassName choice, String path, String description) {
        return toRecord(description)
                .addModifiers(STATIC)
                .addSuperinterface(choice)
                .addAnnotation(AnnotationSpec.builder(At.class)
                        .addMember("value", "$S", path)
                        .build())
                .build();
    }

    private void add(String member, TypeName item, Count count, String path, boolean xml, String description) {
        components.add(new Component(memberNames.claim(member), item, count, path, xml, description));
    }
}
