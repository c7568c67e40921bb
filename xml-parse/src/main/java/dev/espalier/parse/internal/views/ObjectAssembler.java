package dev.espalier.parse.internal.views;

import static java.util.Objects.requireNonNull;

import dev.espalier.DataException;
import dev.espalier.Location;
import dev.espalier.ReadLimits;
import dev.espalier.Source;
import dev.espalier.internal.cells.Scalar;
import dev.espalier.internal.text.Chars;
import dev.espalier.internal.tokenizer.XmlInput;
import dev.espalier.internal.xml.DocumentReader;
import dev.espalier.parse.internal.objects.ClassRule;
import dev.espalier.parse.internal.objects.ObjectReader;
import dev.espalier.parse.internal.objects.ObjectSpec;
import dev.espalier.parse.internal.run.Pass;
import dev.espalier.parse.internal.run.Problems;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes a user's objects of the matches of settled rows. */
final class ObjectAssembler {
    private final Problems problems;
    private final String source;
    private final ValueWriter texts;
    private final Scalar scalar;
    private final Chars chars = new Chars();

    private final DocumentReader reader;
    private final ReadLimits limits;
    private @Nullable ObjectReader objects;
    private @Nullable XmlInput recordings;

    ObjectAssembler(Pass pass, DocumentReader reader, ValueWriter texts) {
        this.problems = pass.problems();
        this.source = pass.source().name();
        this.reader = reader;
        this.texts = texts;
        this.limits = pass.settings().limits();
        this.scalar = new Scalar(limits.maxDigits());
    }

    /** Reads the element at whose start tag the reader is. */
    @Nullable
    Object[] read(ClassRule rule, String path) {
        objects = objects != null ? objects : new ObjectReader(reader, problems, scalar, limits, reader::location);
        return objects.read(rule, path);
    }

    /** Reads an element that other paths led into too, and that was therefore kept as text. */
    private @Nullable Object[] replay(ClassRule rule, Match element) {
        recordings = recordings != null ? recordings : new XmlInput(limits);
        Location start = element.locate(source);
        try (DocumentReader recorded =
                recordings.open(Source.ofString(element.text(chars).toString()))) {
            recorded.next();
            return new ObjectReader(recorded, problems, scalar, limits, () -> start).read(rule, start.path());
        }
    }

    /** Returns the object of a row, given a scope for each level of its table, or null if it is set aside. */
    @Nullable
    Object make(ViewTable table, @Nullable MatchScope... scopes) {
        ObjectSpec spec = requireNonNull(table.spec.objects());
        List<Integer> slots = spec.slots();
        @Nullable MatchCell[] own = requireNonNull(scopes[0]).cells;
        Match element = requireNonNull(own[own.length - 1]).get(0);
        ClassRule rule = spec.rule();
        @Nullable
        Object[] values = rule == null
                ? new Object[spec.properties()]
                : Arrays.copyOf(
                        element.made instanceof Object[] read ? read : replay(rule, element), spec.properties());
        for (MatchScope scope : scopes) {
            for (int i = 0; scope != null && i < scope.cells.length; i++) {
                MatchCell cell = scope.cells[i];
                if (cell != null && cell.position < slots.size()) {
                    cell.use();
                    values[slots.get(cell.position)] = valueOf(cell);
                }
            }
        }
        for (int i = 0; i < table.sourceColumns.size(); i++) {
            values[slots.get(table.sourceColumns.get(i))] = source;
        }
        try {
            return spec.maker().make(values);
        } catch (DataException e) {
            problems.misfit(element.locate(source), "", e);
            return null;
        }
    }

    private @Nullable Object valueOf(MatchCell cell) {
        if (cell.size() == 0 || cell.makesOneValue) {
            return texts.allOf(cell);
        }
        if (cell.target.pick() != Pick.EACH) {
            cell.requireChoice();
            return valueOf(cell.get(0));
        }
        List<@Nullable Object> items = new ArrayList<>(cell.size());
        for (int i = 0; i < cell.size(); i++) {
            Object item = valueOf(cell.get(i));
            if (item != null || cell.target.nested() == null) {
                items.add(item);
            }
        }
        return items;
    }

    private @Nullable Object valueOf(Match match) {
        ViewTable nested = match.cell.target.nested();
        if (nested != null) {
            return match.nested == null ? match.made : make(nested, match.nested);
        }
        if (!match.hasText() || match.bad) {
            return null;
        }
        try {
            return requireNonNull(match.cell.target.mapping()).parse(match.text(chars), scalar);
        } catch (DataException e) {
            problems.misfit(match.locate(source), chars.toString(), e);
            match.bad = true;
            return null;
        }
    }
}
