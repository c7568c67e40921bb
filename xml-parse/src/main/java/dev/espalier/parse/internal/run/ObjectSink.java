package dev.espalier.parse.internal.run;

import dev.espalier.rows.RowSink;
import java.util.List;

/** A sink for a run that makes a user's objects. It gets those in place of their rows, and rejects as usual. */
public interface ObjectSink extends RowSink {
    void acceptObjects(List<Object> objects);
}
