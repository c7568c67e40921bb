package dev.espalier.build.internal.keyed;

import dev.espalier.DataException;
import dev.espalier.DataType;
import dev.espalier.Location;
import dev.espalier.build.internal.walk.Blueprint;
import dev.espalier.build.internal.walk.Element;
import dev.espalier.build.internal.walk.Feed;
import dev.espalier.build.internal.walk.OpenRow;
import dev.espalier.internal.cells.CellTable;
import dev.espalier.internal.cells.Footprint;
import dev.espalier.internal.cells.Printer;
import dev.espalier.internal.text.Chars;
import dev.espalier.rows.RowSource;
import org.jspecify.annotations.Nullable;

/** Rows that come in the order in which they are written, so that only the open parents are held. */
final class MergedFeed implements Feed {
    private final Blueprint blueprint;
    private final RowSource source;
    private final Merge rows;
    private final long rootCount;
    private final Printer printer = new Printer();

    /** The place of the next row, and the key of its parent unless it is a root. */
    private @Nullable Element nextPlace;

    private long nextParent;

    MergedFeed(Blueprint blueprint, RowSource source, Merge rows, long rootCount) {
        this.blueprint = blueprint;
        this.source = source;
        this.rows = rows;
        this.rootCount = rootCount;
    }

    private void look() {
        GroupReader head = rows.head;
        Element place = head == null ? null : head.place();
        nextParent = head == null || blueprint.rootPlace().equals(place) ? 0 : head.parentId();
        nextPlace = place;
    }

    @Override
    public long rootCount() {
        return rootCount;
    }

    @Override
    public OpenRow document() {
        look();
        return new MergedRow();
    }

    @Override
    public void finish() {
        GroupReader left = rows.head;
        if (left != null) {
            throw new DataException(
                    Location.of(source.describe(left.links.group, left.number)),
                    "The rows changed while they were being read. Build again from rows that stay as they are.");
        }
    }

    @Override
    public void close() {
        rows.close();
    }

    private final class MergedRow extends OpenRow {
        private CellTable cells = new CellTable(new DataType[0], new Footprint());
        private int row;
        private long id;
        private long number;
        private @Nullable MergedRow below;

        MergedRow() {
            super(blueprint);
        }

        private void load(GroupReader reader, Element place) {
            become(reader.links.template, place);
            cells = reader.cells;
            row = reader.row;
            id = reader.id;
            number = reader.number;
            for (int column : reader.used) {
                if (!cells.isNull(row, column)) {
                    filled(column);
                }
            }
        }

        private @Nullable Element waiting() {
            Element place = nextPlace;
            return place != null && nextParent == id && place.template().equals(template()) ? place : null;
        }

        @Override
        protected int firstPlace(int from) {
            Element place = waiting();
            return place != null && place.index() >= from ? place.index() : NOWHERE;
        }

        @Override
        public @Nullable OpenRow takeChild(Element parent, int from, int to, long highestKey) {
            Element place = waiting();
            GroupReader head = rows.head;
            if (place == null || head == null || head.id > highestKey || !place.isChildWithin(parent, from, to)) {
                return null;
            }
            if (below == null) {
                below = new MergedRow();
            }
            below.load(head, place);
            rows.advance();
            look();
            return below;
        }

        @Override
        public long id() {
            return id;
        }

        @Override
        public String describe() {
            return source.describe(blueprint.plan().groups().get(template().index()), number);
        }

        @Override
        public boolean has(int column) {
            return !cells.isNull(row, column);
        }

        @Override
        public Chars text(int column) {
            return cells.getChars(row, column, printer);
        }
    }
}
