package dev.espalier.build.internal.hierarchy.mapped;

import static java.util.Objects.requireNonNull;

import dev.espalier.build.internal.rows.ColumnValues;
import dev.espalier.build.internal.values.Formula;
import dev.espalier.build.internal.write.CharsLender;
import dev.espalier.internal.scratch.RecordPacker;
import dev.espalier.internal.scratch.RecordUnpacker;
import dev.espalier.internal.text.Messages;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Makes the keys that link the rows of one table to others. A key starts with the number of its {@link MappedLink}. */
final class LinkKeys {
    private static final byte[] NONE = {};

    /** Makes some key of the current row, or gives null if a column of it is null. */
    private interface Key extends Supplier<byte @Nullable []> {}

    private final MappedTable table;
    private final TableReader rows;
    private final RecordPacker packer = new RecordPacker();
    private final CharsLender lender = new CharsLender();
    private final Supplier<byte[]> parent;
    private final Key parentInTree;
    private final Supplier<byte[]> identity;
    private final List<Key> forChildren;

    LinkKeys(MappedTable table, TableReader rows) {
        this.table = table;
        this.rows = rows;
        this.parent = parentKey(table);
        this.parentInTree =
                table.recursion().map(link -> key(link, link.on().own())).orElse(() -> null);
        this.identity = table.section.by().isEmpty() ? () -> NONE : identity(table);
        this.forChildren =
                table.down.stream().map(link -> key(link, link.on().parents())).toList();
    }

    /** Returns the key under which the current row is filed, unless it has a parent in its own table. */
    byte[] ofParent() {
        return parent.get();
    }

    /** Returns the key of the current row's parent in its own table, if it has one. */
    byte @Nullable [] ofParentInTree() {
        return parentInTree.get();
    }

    /** Returns what is the same in just those rows that make one element, if several can. */
    byte[] identity() {
        return identity.get();
    }

    /** Returns the keys under which the current row's children are filed. */
    List<byte[]> forChildren() {
        return forChildren.isEmpty()
                ? List.of()
                : forChildren.stream().map(Key::get).filter(Objects::nonNull).toList();
    }

    private Supplier<byte[]> parentKey(MappedTable child) {
        MappedLink link = child.up;
        if (link == null) {
            return () -> NONE;
        }
        Key key = key(link, link.on().own());
        List<ColumnValues> columns = columns(link.on().own());
        return () -> {
            byte[] bytes = key.get();
            if (bytes != null) {
                return bytes;
            }
            rows.requireColumns();
            throw columns.stream()
                    .filter(column -> column.isNull(rows.row()))
                    .findFirst()
                    .orElseThrow()
                    .fault(
                            rows.row(),
                            "The key is null, so the row has no parent for " + table.target.path()
                                    + ". Fill it in, or leave the row out.");
        };
    }

    private Key key(MappedLink link, List<String> names) {
        if (link.sharesRows()) {
            Supplier<byte[]> element = identity(link.parent());
            return () -> {
                byte[] rest = element.get();
                return packer.small(link.number()).rest(rest).take();
            };
        }
        List<ColumnValues> columns = columns(names);
        return () -> {
            packer.small(link.number());
            boolean complete = addValues(columns);
            byte[] key = packer.take();
            return complete ? key : null;
        };
    }

    private Supplier<byte[]> identity(MappedTable element) {
        if (element.section.by().isEmpty()) {
            return () -> packer.fixed(rows.number()).take();
        }
        // The id of a row in a tree is unique in all of it, and the row may have no key for the table above.
        Supplier<byte[]> above = element.recursion().isPresent() ? () -> NONE : parentKey(element);
        List<ColumnValues> columns = columns(element.section.by());
        return () -> {
            byte[] start = above.get();
            packer.part(start);
            addValues(columns);
            return packer.take();
        };
    }

    private List<ColumnValues> columns(List<String> names) {
        return names.stream()
                .map(name -> rows.column(new Formula.Column(name, false)))
                .toList();
    }

    /** Packs the values of some columns, and returns whether none is null. */
    private boolean addValues(List<ColumnValues> columns) {
        boolean complete = true;
        for (int i = 0; i < columns.size(); i++) {
            Object value = columns.get(i).get(rows.row());
            complete &= value != null;
            packer.small(value == null ? 0 : 1);
            if (value != null) {
                packer.text(lender.lend(
                        value instanceof String text
                                ? text
                                : value instanceof Number number
                                        ? ValueSpeller.plainNumber(number)
                                        : requireNonNull(columns.get(i).text(rows.row()))));
            }
        }
        return complete;
    }

    /** Returns the number of the link that a key is for. */
    static int linkOf(byte[] key) {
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
