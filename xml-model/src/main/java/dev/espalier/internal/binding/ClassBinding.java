package dev.espalier.internal.binding;

import dev.espalier.internal.graph.Child;
import dev.espalier.internal.graph.Field;
import dev.espalier.internal.graph.Node;
import dev.espalier.internal.path.NodePath;
import dev.espalier.internal.path.Step;
import dev.espalier.internal.xml.Xsi;
import java.util.ArrayList;
import java.util.List;
import javax.xml.namespace.QName;
import org.jspecify.annotations.Nullable;

/**
 * A class at one type of element, with the exact way to each member. Classes nest, and may nest in themselves, so each
 * binding is known by its identity. Not changed once its {@link ClassBinder} has returned.
 */
public final class ClassBinding {
    /**
     * A kind of element. Its declaration and type are null where no schema describes it.
     *
     * @param variant the subtype that {@code xsi:type} has chosen; see {@link Node}
     */
    public record Element(
            @Nullable Child declaration, @Nullable Node type, int variant) {
        /** Stands for the elements that no schema describes and no path names. */
        static final Element OTHER = new Element(null, null, -1);

        /** Returns whether it is what only a wildcard takes. */
        public boolean isOther() {
            return declaration == null ? variant < 0 : declaration.kind() == Child.Kind.WILDCARD;
        }
    }

    /**
     * One step down to a child.
     *
     * @param index the child's among those of its parent's type that are not excluded, or -1 if it is none of them
     * @param position which of the children that pass its tests is meant, or 0 for any
     */
    public record Leg(Step step, Element parent, Element element, int index, int position, List<Test> tests) {
        public boolean repeats() {
            Child declaration = element.declaration();
            return position == 0 && (declaration == null || declaration.occurs().repeats());
        }
    }

    /** A predicate, with the way to what it tests. */
    public record Test(Way way, Step.Has predicate) {}

    /**
     * The way down to an element or an attribute.
     *
     * @param end the element that the legs lead to
     * @param attribute the step to an attribute of that element, if there is one
     * @param field what the schema says of that attribute, or else of the element's text
     * @param index the attribute's among those that are not excluded
     */
    public record Way(
            NodePath path,
            List<Leg> legs,
            Element end,
            @Nullable Step attribute,
            @Nullable Field field,
            int index) {

        /** Returns whether it ends at {@code xsi:nil}. */
        public boolean endsAtNil() {
            return attribute != null
                    && "nil".equals(attribute.localName())
                    && Xsi.NAMESPACE.equals(attribute.namespace());
        }
    }

    /**
     * Where a member's values are. It has a mapping if they are text, and a binding if they are objects.
     *
     * @param xsiType the type that the element must name, if any; its namespace is empty if none is known
     */
    public record Site(
            Way way,
            @Nullable ValueMapping mapping,
            @Nullable ClassBinding nested,
            @Nullable QName xsiType) {

        /** Returns this site as it is seen from the element that its first legs lead to. */
        public Site after(int skipped) {
            List<Leg> rest = way.legs.subList(skipped, way.legs.size());
            return new Site(
                    new Way(way.path, rest, way.end, way.attribute, way.field, way.index), mapping, nested, xsiType);
        }
    }

    /**
     * A property with its one site, or one for each class of its sealed interface.
     *
     * @param index the property's in its class
     * @param up how many levels above the object's element its ways start
     */
    public record Member(Property property, int index, int up, List<Site> sites) {}

    private final ClassModel model;
    private final Element element;
    final List<Member> members = new ArrayList<>();

    ClassBinding(ClassModel model, Element element) {
        this.model = model;
        this.element = element;
    }

    /** Returns one of the elements that it is bound to, which all have the same type. */
    public Element element() {
        return element;
    }

    public ClassModel model() {
        return model;
    }

    public List<Member> members() {
        return members;
    }
}
