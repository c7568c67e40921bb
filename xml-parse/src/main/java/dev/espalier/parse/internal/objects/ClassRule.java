package dev.espalier.parse.internal.objects;

import dev.espalier.internal.binding.ObjectMaker;
import javax.xml.namespace.QName;
import org.jspecify.annotations.Nullable;

/** The rule of an object's own element. The values of its parts, which share that element, follow its own. */
public final class ClassRule extends ElementRule {
    /** A class, for elements that name one type or, if that is null, none. */
    record Typed(@Nullable QName xsiType, String declaredType, ClassRule rule) {}

    /** A nested object at the same element: where its values are, and the member that gets it. */
    record Part(int from, int to, ObjectMaker maker, Sink sink) {}

    static final int NO_SHAPE = -1;
    private static final Part[] NO_PARTS = {};

    final ObjectMaker maker;

    /** How many values an object and its parts have. */
    int slots;

    Part[] parts = NO_PARTS;
    boolean takesNil;

    /** The slot of the member that keeps the shape. */
    int shapeSlot = NO_SHAPE;

    ClassRule(ObjectMaker maker) {
        super(new QName(""), "");
        this.maker = maker;
    }
}
