package dev.espalier.parse.internal.objects;

import static java.util.Objects.requireNonNull;

import dev.espalier.At;
import dev.espalier.DataException;
import dev.espalier.Location;
import dev.espalier.internal.binding.ObjectMaker;
import dev.espalier.internal.cells.Scalar;
import dev.espalier.internal.text.Chars;
import dev.espalier.internal.text.Messages;
import dev.espalier.internal.xml.DocumentReader;
import dev.espalier.parse.internal.objects.ElementRule.Form;
import dev.espalier.parse.internal.objects.ElementRule.Sink;
import dev.espalier.parse.internal.run.Problems;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import javax.xml.namespace.QName;
import org.jspecify.annotations.Nullable;

/**
 * Gives the members of the objects that are being read their values, and deals with those that do not fit. A value comes
 * with the open element that has the member, and the step from there to the value's element.
 */
final class MemberFiller {
    /** Fills the slot of a member that has had its one match, where that gave no value. */
    private static final Object NOTHING = new Object();

    private final DocumentReader reader;
    private final Problems problems;
    private final Scalar scalar;
    private final Supplier<Location> place;

    /** Whether any slot has held {@link #NOTHING}. */
    private boolean hasNothing;

    MemberFiller(DocumentReader reader, Problems problems, Scalar scalar, Supplier<Location> place) {
        this.reader = reader;
        this.problems = problems;
        this.scalar = scalar;
        this.place = place;
    }

    /** Returns the values of an object, once its element has ended. */
    @SuppressWarnings("ReferenceEquality")
    @Nullable
    Object[] finish(OpenElement own, ClassRule rule) {
        @Nullable Object[] values = own.values;
        for (int i = 0; hasNothing && i < values.length; i++) {
            values[i] = values[i] == NOTHING ? null : values[i];
        }
        if (own.shape != null) {
            values[rule.shapeSlot] = own.shape.finish();
        }
        for (ClassRule.Part part : rule.parts) {
            putObject(part.sink(), own, "", part.maker(), Arrays.copyOfRange(values, part.from(), part.to()));
        }
        return values;
    }

    @Nullable
    Object putAttribute(ElementRule.Attribute attribute, OpenElement owner, String label, Chars value) {
        Object parsed = null;
        try {
            parsed = parse(attribute.sink(), value);
        } catch (DataException e) {
            Location element = locate(owner, label);
            problems.misfit(element.withPath(element.path() + "/@" + attribute.localName()), value.toString(), e);
        }
        put(attribute.sink(), owner, label, parsed);
        return parsed;
    }

    void putText(Sink sink, OpenElement owner, String label, Chars value) {
        put(sink, owner, label, parse(sink, owner, label, value));
    }

    /** Returns the value of some text, or null if it has none or is set aside. */
    @Nullable
    Object parse(Sink sink, OpenElement owner, String label, Chars value) {
        try {
            return parse(sink, value);
        } catch (DataException e) {
            misfit(owner, label, value.toString(), e);
            return null;
        }
    }

    private @Nullable Object parse(Sink sink, Chars value) {
        if (sink.form() != Form.NAME || value.isBlank()) {
            return requireNonNull(sink.mapping()).parse(value, scalar);
        }
        QName name = reader.resolveName(value.toString().strip());
        if (name == null) {
            throw new DataException(
                    sink.property() + " needs a name whose prefix is declared, found " + Messages.quote(value) + ".");
        }
        return name;
    }

    void putObject(Sink sink, OpenElement owner, String label, ObjectMaker maker, @Nullable Object[] values) {
        Object object;
        try {
            object = maker.make(values);
        } catch (DataException e) {
            misfit(owner, label, "", e);
            return;
        }
        put(sink, owner, label, object);
    }

    void put(Sink sink, OpenElement owner, String label, @Nullable Object value) {
        Object earlier = owner.values[sink.slot()];
        if (sink.isList()) {
            owner.values[sink.slot()] = earlier == null && value != null && sink.takesUnmodifiableList()
                    ? List.of(value)
                    : with(earlier, value);
        } else if (earlier == null) {
            owner.values[sink.slot()] = value == null ? NOTHING : value;
            hasNothing |= value == null;
        } else {
            At at = sink.property().at();
            if (at == null || !at.first()) {
                Location where = locate(owner, label);
                throw new DataException(
                        where,
                        sink.property() + " at " + where.path() + " has more than one match. Make it a List, narrow"
                                + " its path, or take the first with @At(first = true).");
            }
        }
    }

    @SuppressWarnings("unchecked") // Only put fills the slot of a list.
    private static List<@Nullable Object> with(@Nullable Object earlier, @Nullable Object item) {
        List<@Nullable Object> items =
                earlier instanceof ArrayList<?> growing ? (List<@Nullable Object>) growing : null;
        if (items == null) {
            items = new ArrayList<>(4);
            if (earlier != null) {
                items.add(((List<?>) earlier).get(0));
            }
        }
        items.add(item);
        return items;
    }

    void misfit(OpenElement owner, String label, String text, DataException refusal) {
        problems.misfit(locate(owner, label), text, refusal);
    }

    private Location locate(OpenElement owner, String label) {
        return place.get().withPath(owner.pathTo(label));
    }
}
