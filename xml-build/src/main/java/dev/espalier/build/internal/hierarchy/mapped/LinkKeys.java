package dev.espalier.build.internal.hierarchy.mapped;

import static java.util.Objects.requireNonNull;

import dev.espalier.internal.cells.Spelling;
import dev.espalier.internal.scratch.RecordPacker;
import dev.espalier.internal.scratch.RecordUnpacker;
import dev.espalier.internal.text.Chars;
import dev.espalier.internal.text.Messages;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/** Makes the keys that link the rows of bindings. A key starts with the binding of the children that it is for. */
final class LinkKeys {
    private final Chars text = new Chars();

    /** Returns the key under which the current row is filed. */
    byte[] ofParent(MappedTable binding, TableReader row) {
        for (String column : binding.section.keys()) {
            if (row.get(column) == null) {
                throw row.fault(
                        column,
                        "The key is null, so the row has no parent for " + binding.target.path()
                                + ". Fill it in, or leave the row out.");
            }
        }
        return link(binding, binding.section.keys(), row);
    }

    /** Returns the keys under which the current row's children are filed. */
    List<byte[]> forChildren(MappedTable binding, TableReader row) {
        List<byte[]> keys = new ArrayList<>();
        for (MappedTable child : binding.children) {
            if (child.section.parentKeys().stream().allMatch(column -> row.get(column) != null)) {
                keys.add(link(child, child.section.parentKeys(), row));
            }
        }
        return keys;
    }

    private byte[] link(MappedTable child, List<String> columns, TableReader row) {
        RecordPacker key = new RecordPacker().small(child.index);
        return child.sharesRows()
                ? key.rest(identity(requireNonNull(child.parent), row)).take()
                : withValues(key, columns, row);
    }

    /** Returns what is the same in just those rows that make one element. */
    byte[] identity(MappedTable binding, TableReader row) {
        RecordPacker key = new RecordPacker();
        if (binding.section.by().isEmpty()) {
            return key.fixed(row.number()).take();
        }
        return withValues(binding.parent == null ? key : key.part(ofParent(binding, row)), binding.section.by(), row);
    }

    private byte[] withValues(RecordPacker key, List<String> columns, TableReader row) {
        for (String column : columns) {
            Object value = row.get(column);
            key.small(value == null ? 0 : 1);
            if (value != null) {
                key.text(text.set(
                        value instanceof Number number ? ValueSpeller.plainNumber(number) : Spelling.of(value)));
            }
        }
        return key.take();
    }

    /** Returns the index of the binding whose rows are filed under a key. */
    static int childOf(byte[] key) {
        return new RecordUnpacker(key).small();
    }

    /** Shows a key of columns as {@code a "1" and b "2"}. */
    static String show(byte[] key, List<String> columns) {
        RecordUnpacker values = new RecordUnpacker(key);
        values.small();
        StringJoiner shown = new StringJoiner(" and ");
        for (String column : columns) {
            shown.add(column + " " + (values.small() == 0 ? "null" : Messages.quote(values.text())));
        }
        return shown.toString();
    }
}
