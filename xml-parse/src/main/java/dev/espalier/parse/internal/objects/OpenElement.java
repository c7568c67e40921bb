package dev.espalier.parse.internal.objects;

import dev.espalier.parse.internal.objects.ElementRule.Sink;
import org.jspecify.annotations.Nullable;

/** An element that is being read. No field is final, which on ARM would cost a barrier for each element. */
final class OpenElement {
    @Nullable
    OpenElement parent;

    ElementRule rule;

    /** Its step in a path, which is empty if it is its parent's element once more, for an object inside an object. */
    String label;

    /** The values of the object that it is part of. */
    @Nullable
    Object[] values;

    /** If it is an object's own element: the member that is to get that object, and any shape that it keeps. */
    @Nullable
    Sink sink;

    @Nullable
    ShapeRecorder shape;

    /** The first rule for the name of its latest child. */
    @Nullable
    ElementRule latestChild;

    OpenElement(@Nullable OpenElement parent, ElementRule rule, String label, @Nullable Object[] values) {
        this.parent = parent;
        this.rule = rule;
        this.label = label;
        this.values = values;
    }

    /** Opens the element of a new object, which a member is to get unless it is the outermost. */
    static OpenElement ofObject(@Nullable OpenElement parent, ClassRule rule, String label, @Nullable Sink sink) {
        OpenElement own = new OpenElement(parent, rule, label, new Object[rule.slots]);
        own.sink = sink;
        if (rule.shapeSlot != ClassRule.NO_SHAPE) {
            own.shape = new ShapeRecorder();
        }
        return own;
    }

    /** Returns the path of a step from here, which may be empty. */
    String pathTo(String step) {
        StringBuilder path = new StringBuilder(step);
        for (OpenElement open = this; open != null; open = open.parent) {
            path.insert(0, path.isEmpty() || open.label.isEmpty() ? open.label : open.label + "/");
        }
        return path.toString();
    }
}
