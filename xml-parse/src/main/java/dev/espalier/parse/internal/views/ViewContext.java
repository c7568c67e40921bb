package dev.espalier.parse.internal.views;

import java.util.List;

/**
 * What the frames and tasks of one source share.
 *
 * @param backlogs one for each view
 * @param hasDefaults whether a schema may supply values
 */
record ViewContext(
        Automaton automaton,
        NameBindings names,
        MatchCollector collector,
        List<Backlog> backlogs,
        ViewRowWriter writer,
        SpareScopes spares,
        String source,
        boolean hasDefaults) {}
