package dev.espalier.parse.internal.groups;

import static java.util.Objects.requireNonNull;

import dev.espalier.DataException;
import dev.espalier.LimitException;
import dev.espalier.internal.cells.CellTable;
import dev.espalier.internal.cells.TextBuffer;
import dev.espalier.internal.graph.Child;
import dev.espalier.internal.split.Divisible;
import dev.espalier.internal.text.Chars;
import dev.espalier.internal.text.Messages;
import dev.espalier.internal.xml.DocumentReader;
import dev.espalier.internal.xml.Exclusions;
import dev.espalier.internal.xml.Limit;
import dev.espalier.internal.xml.NamespaceScope;
import dev.espalier.parse.internal.run.Batches;
import dev.espalier.parse.internal.run.Machine;
import dev.espalier.parse.internal.run.MarkupCapture;
import dev.espalier.parse.internal.run.OpenRow;
import dev.espalier.parse.internal.run.Pass;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The hot loop: one pass over a document's events, which looks up names and parses values straight into batches. */
final class GroupMachine implements Machine, Divisible {
    /** What reading an element returns when it has read the element's end tag too. */
    private static final int HANDLED = 0;

    private static final long LAST_ORDINAL = 0xFFFF_FFFFL;

    private final DocumentReader reader;
    final Pass pass;
    private final Batches batches;
    private final ElementStack stack;
    private final AttributeReader attributes;
    private final TextReader texts;
    private final Strays strays;
    private final DeclarationNotes prefixes;
    private final @Nullable CommentReader comments;
    private final Chars leadingText = new Chars();
    private final String sourceName;
    private final long firstId;
    private final int maxValueSize;
    private final boolean startsAtRoot;

    private long lastId;
    final boolean schemaHasPrefixes;

    private int pauseDepth = -1;
    private @Nullable KnownChild pausedAfter;

    /**
     * Starts in a state outside all elements: the document's, or one that stands for the parent of some records.
     *
     * @param excluded what is excluded from that state down
     * @param scope the namespaces around the records, or null for a document
     * @param schemaHasPrefixes see {@link StateTable#hasPrefixes}
     */
    GroupMachine(
            Pass pass,
            DocumentReader reader,
            ElementState outside,
            Exclusions excluded,
            @Nullable NamespaceScope scope,
            boolean schemaHasPrefixes) {
        this.reader = reader;
        this.pass = pass;
        this.batches = pass.batches();
        this.stack = new ElementStack(pass, reader, outside, excluded);
        this.attributes = new AttributeReader(stack);
        this.texts = new TextReader(stack);
        this.strays = new Strays(stack);
        this.sourceName = pass.source().name();
        this.firstId = (long) pass.ordinal() << Integer.SIZE;
        this.lastId = firstId;
        this.maxValueSize = stack.limits.maxValueSize();
        this.startsAtRoot = scope == null;
        this.schemaHasPrefixes = schemaHasPrefixes;
        this.prefixes = new DeclarationNotes(reader, scope, schemaHasPrefixes);
        this.comments = reader instanceof CommentReader keeping ? keeping : null;
        reader.countNames(false);
    }

    @Override
    public boolean advance() {
        pausedAfter = null;
        do {
            int event = nextIn(stack.top());
            while (event == DocumentReader.START) {
                event = element();
            }
            if (event == DocumentReader.TEXT) {
                texts.between(stack.top(), reader.text(), lastId);
            } else if (event == DocumentReader.END) {
                endTag();
            } else if (event == DocumentReader.EMPTY_LIST) {
                strays.emptyList();
            } else if (event == DocumentReader.END_OF_INPUT) {
                return false;
            }
        } while (pausedAfter == null && !batches.hasReady());
        return true;
    }

    private int nextIn(ParentElement parent) {
        if (!parent.seesBlanks) {
            return reader.nextNotBlank();
        }
        return parent.needsIndentation() ? reader.next() : reader.nextNotIndentation();
    }

    /** Reads an element up to its end tag or its first child, and returns the event of that child, if there is one. */
    private int element() {
        ParentElement parent = stack.top();
        KnownChild child = parent.state.childFor(reader.localName(), reader.namespace());
        if (child != null && child.within != null && strays.withholds(parent, child)) {
            return HANDLED;
        }
        if (child == null || child.excludedPath != null || (child.rows == null && !parent.admitFolded(child, lastId))) {
            child = strays.unplaced(parent, child, lastId);
            if (child == null) {
                return HANDLED;
            }
        }
        OpenRow row = child.rows == null ? parent.row : openRow(parent, child, child.rows);
        if (child.kind != Child.Kind.ELEMENT && readOther(child, row)) {
            return leave(child, row);
        }
        prefixes.read(stack.depth() + 1, child.target, row);
        if (comments != null) {
            comments.noteStart(child.target.path(), row, stack.depth() == 0);
        }
        boolean bareTag = reader.attributeCount() == 0 && child.target.mayBeBare;
        ElementState state = bareTag ? child.target : attributes.read(child, row);
        String nil = bareTag ? null : attributes.nil;
        boolean preserves = (bareTag || !state.mayHaveXmlSpace)
                ? parent.preservesSpace
                : attributes.preservesSpace(state, parent.preservesSpace);
        TextBuffer text = row.table().text();
        int start = text.length();
        int event = state.holdsMarkup
                ? readMarkup(child, state, text)
                : readText(text, start, state.isWrapper && !preserves);
        if (event == DocumentReader.END) {
            texts.finish(child, state, row, start, nil, child.rows != null || (!bareTag && attributes.leftTrace));
            return leave(child, row);
        }
        ParentElement opened = stack.push();
        opened.reset(child, state, row, nil, preserves);
        if (text.length() > start) {
            text.removePending(start, leadingText);
            if (opened.seesBlanks || !leadingText.isBlank()) {
                texts.between(opened, leadingText, lastId);
            }
        }
        return event;
    }

    /** Appends the text before the next tag. Unless a child must follow, even white space may be content. */
    private int readText(TextBuffer text, int start, boolean skipsBlanks) {
        int event;
        while ((event = skipsBlanks ? reader.nextNotBlank() : reader.next()) == DocumentReader.TEXT) {
            Chars piece = reader.text();
            if (piece.length() > maxValueSize - (text.length() - start)) {
                throw Limit.VALUE_SIZE.passed(stack.limits, reader.location());
            }
            text.append(piece);
            if (reader.takeEndTag()) {
                return DocumentReader.END;
            }
        }
        return event;
    }

    private int readMarkup(KnownChild child, ElementState state, TextBuffer text) {
        reader.countNames(true);
        text.append(captureFor(child, state).content());
        reader.countNames(stack.countsNames());
        return DocumentReader.END;
    }

    /** Stores a wildcard's whole element and returns true, or stores the key of a map's entry. */
    private boolean readOther(KnownChild child, OpenRow row) {
        stack.countNames();
        ElementState state = child.target;
        if (child.kind == Child.Kind.WILDCARD) {
            row.table()
                    .set(row.index(), state.textColumn, captureFor(child, state).element(), stack.scalar);
            return true;
        }
        if (state.entryName != null) {
            storeName(state.entryName, reader.localName(), state, row);
        }
        if (state.entryNamespace != null && !reader.namespace().isEmpty()) {
            storeName(state.entryNamespace, reader.namespace(), state, row);
        }
        return false;
    }

    private void storeName(KnownAttribute key, String name, ElementState state, OpenRow row) {
        if (key.excludedPath == null
                && !row.table().set(row.index(), key.column, leadingText.set(name), stack.scalar)) {
            stack.problems.badValue(
                    stack.locate(reader.localName()), state.group.columns().get(key.column), name);
        }
    }

    /** Returns the capture for the reader's element, which leaves out what excluded paths match in it. */
    private MarkupCapture captureFor(KnownChild child, ElementState state) {
        return child.within == null
                ? stack.capture()
                : stack.capture()
                        .without(child.exclusionsAt(reader), () -> stack.problems.ignore(state.absolutePath(), 1));
    }

    private OpenRow openRow(ParentElement parent, KnownChild child, KeyColumns keys) {
        int position = parent.admitRow(child);
        OpenRow row = batches.open(keys.group());
        CellTable table = row.table();
        int index = row.index();
        row.setId(takeIds(1));
        table.setLong(index, keys.id(), lastId);
        if (startsAtRoot && stack.depth() == 0) {
            table.setString(index, keys.source(), sourceName);
            return row;
        }
        table.setLong(index, keys.parentId(), parent.row.id());
        table.setLong(index, keys.order(), position);
        if (keys.path() >= 0) {
            table.setString(index, keys.parentGroup(), child.parentGroup);
            table.setString(index, keys.path(), child.slot.path());
        }
        return row;
    }

    /** Uses up some keys and returns the last of them. */
    long takeIds(long count) {
        lastId += count;
        if (lastId - firstId > LAST_ORDINAL) {
            throw new LimitException(
                    reader.location(),
                    "One source can have at most " + Messages.count(LAST_ORDINAL) + " rows. Split it.");
        }
        return lastId;
    }

    private int leave(KnownChild child, OpenRow row) {
        if (comments != null && child.kind != Child.Kind.WILDCARD) {
            comments.noteEnd(child.target.path(), row, stack.depth() == 0);
        }
        if (child.rows != null) {
            row.storeShape(child.rows.shape());
            batches.close();
            if (stack.depth() <= pauseDepth) {
                pausedAfter = child;
            }
        }
        return HANDLED;
    }

    private void endTag() {
        if (stack.depth() == 0) {
            throw new DataException(reader.location(), "The parent of the records ends here.");
        }
        ParentElement parent = stack.top();
        texts.finish(parent);
        stack.pop();
        leave(parent.use, parent.row);
    }

    @Override
    public boolean foundNothing() {
        return lastId == firstId;
    }

    ElementStack stack() {
        return stack;
    }

    /** Returns the namespaces in force among the children of the innermost open element. */
    NamespaceScope scope() {
        return prefixes.scopeIn(stack.depth());
    }

    long lastId() {
        return lastId;
    }

    @Override
    public void pauseAfterRecords(int parentDepth) {
        pauseDepth = parentDepth;
    }

    @Override
    public boolean isPaused() {
        return pausedAfter != null;
    }

    @Override
    public Optional<Parent> parent() {
        return GroupPart.parentIn(this);
    }

    /** Returns the child after whose row it has paused. */
    KnownChild lastRow() {
        return requireNonNull(pausedAfter);
    }
}
