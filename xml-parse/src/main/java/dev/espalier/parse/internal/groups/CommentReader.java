package dev.espalier.parse.internal.groups;

import dev.espalier.internal.input.ForwardingReader;
import dev.espalier.internal.layout.Shape;
import dev.espalier.internal.xml.Aside;
import dev.espalier.internal.xml.DocumentReader;
import dev.espalier.parse.internal.run.OpenRow;
import java.util.ArrayList;
import java.util.List;

/** Notes the comments and processing instructions of one document, each at the tag that follows it. */
final class CommentReader extends ForwardingReader {
    private final List<Aside> passed = new ArrayList<>();
    private boolean childless;
    private boolean ended;

    CommentReader(DocumentReader reader) {
        super(reader);
        reader.keepAsidesIn(passed);
    }

    @Override
    public int next() {
        return ended ? END_OF_INPUT : reader.next();
    }

    void noteStart(String path, OpenRow row, boolean isRoot) {
        // The head has the rest of the prolog.
        passed.removeIf(aside -> isRoot && aside.kind() != Aside.Kind.COMMENT);
        note(path, row, Shape.Mark.BEFORE);
        childless = true;
    }

    void noteEnd(String path, OpenRow row, boolean isRoot) {
        note(path, row, childless ? Shape.Mark.WITHIN : Shape.Mark.LAST);
        childless = false;
        if (isRoot) {
            // The root's row must still be open for what follows it.
            ended = reader.nextTag() == END_OF_INPUT;
            note(path, row, Shape.Mark.AFTER);
        }
    }

    private void note(String path, OpenRow row, Shape.Mark where) {
        passed.forEach(aside -> row.note(path, where, aside.target(), aside.text()));
        passed.clear();
    }

    @Override
    public void close() {
        reader.close();
    }
}
